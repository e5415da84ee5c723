// The loader's two locks, both recursive. Whoever needs both takes them in this order.
#pragma once

// Held for a whole dlopen or dlclose, while initializers, terminators and callbacks run.
void lock_loading();
void unlock_loading();

// Guards the images and the tables about them. No code of the program's runs under it, so dlsym and
// RTLD_NOLOAD do not wait for another thread's initializers.
void lock_state();
void unlock_state();

void make_locks_safe_over_fork();
