// What the rest of libSystem needs from kqueue.
#pragma once

#include <stdbool.h>

// Closing a descriptor removes its filters from every kqueue.
void kqueue_forget_watched(int descriptor);

// For a descriptor that is itself a kqueue. False if memory ran out.
bool kqueue_did_duplicate(int original, int copy);
void kqueue_will_close(int descriptor);
