// dlerror's per-thread message.
#pragma once

void clear_error();

// Takes the loader's current failure as this thread's error.
void set_error_from_failure();

char *darwin_dlerror();
void free_thread_error();
