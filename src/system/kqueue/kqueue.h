// kqueue, as the rest of libSystem calls them.
#pragma once

#include "system/kqueue/abi.h"

#include <time.h>

// A kqueue for our own use, which has no descriptor that the program could close. In a forked child
// it answers EBADF. Null with a Darwin errno.
struct kqueue *kqueue_create_private();
int kqueue_private_kevent(struct kqueue *queue, const struct darwin_kevent *changes,
                          int change_count, struct darwin_kevent *events, int room,
                          const struct timespec *timeout);
