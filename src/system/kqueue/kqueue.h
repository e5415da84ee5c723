// kqueue, poll and select, as the rest of libSystem calls them.
#pragma once

#include "system/kqueue/abi.h"

#include <stdbool.h>
#include <time.h>

int darwin_kqueue(void);

// Like Darwin's system calls, these fill the whole register with a -1; some callers compare it all.
long darwin_kevent(int descriptor, const struct darwin_kevent *changes, int change_count,
                   struct darwin_kevent *events, int room, const struct timespec *timeout);
long darwin_kevent64(int descriptor, const struct darwin_kevent64_s *changes, int change_count,
                     struct darwin_kevent64_s *events, int room, unsigned flags,
                     const struct timespec *timeout);

// A kqueue for our own use, which has no descriptor that the program could close. In a forked child
// it answers EBADF. NULL with a Darwin errno.
struct kqueue *kqueue_create_private(void);
int kqueue_private_kevent(struct kqueue *queue, const struct darwin_kevent *changes,
                          int change_count, struct darwin_kevent *events, int room,
                          const struct timespec *timeout);

// Closing a descriptor removes its filters from every kqueue.
void kqueue_forget_watched(int descriptor);

// For a descriptor that is itself a kqueue. False if memory ran out.
bool kqueue_did_duplicate(int original, int copy);
void kqueue_will_close(int descriptor);

struct darwin_timeval;

int darwin_poll(struct darwin_pollfd *entries, unsigned count, int milliseconds);

// These take sets of any size, as the system calls do.
int darwin_select_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                            const struct darwin_timeval *timeout);
int darwin_pselect_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                             const struct timespec *timeout, const uint32_t *mask);
