// select and pselect. Darwin's sets are made of 32-bit words, and its timeout is never changed.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/kqueue/kqueue.h"
#include "system/signals/signals.h"
#include "system/threads/threads.h"
#include "system/time/abi.h"

#include <stdlib.h>
#include <string.h>
#include <sys/select.h>

enum { SET_COUNT = 3, MICROSECONDS_PER_SECOND = 1000000 };

// Linux reads and writes whole 64-bit words, which could overrun the program's sets.
static int select_on_copies(int count, uint32_t *const sets[SET_COUNT],
                            const struct timespec *timeout, const sigset_t *mask) {
    size_t size = (count + 31) / 32 * sizeof(uint32_t), words = (count + 63) / 64;
    uint64_t on_stack[SET_COUNT * DARWIN_FD_SETSIZE / 64] = {0};
    uint64_t *copies =
        count <= DARWIN_FD_SETSIZE ? on_stack : calloc(SET_COUNT * words, sizeof *copies);
    if (!copies)
        return darwin_fail(DARWIN_EAGAIN);
    fd_set *host[SET_COUNT];
    for (int i = 0; i < SET_COUNT; i++)
        host[i] = sets[i] ? memcpy(copies + i * words, sets[i], size) : NULL;

    int ready = darwin_result(pselect(count, host[0], host[1], host[2], timeout, mask));
    for (int i = 0; i < SET_COUNT && ready >= 0; i++)
        if (sets[i])
            memcpy(sets[i], host[i], size);
    if (copies != on_stack)
        free(copies);
    return ready;
}

int darwin_pselect_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                             const struct timespec *timeout, const uint32_t *mask) {
    if (count < 0)
        return darwin_fail(DARWIN_EINVAL);
    sigset_t host_mask;
    if (mask)
        signals_host_mask(*mask, &host_mask);
    return select_on_copies(count < DESCRIPTOR_LIMIT ? count : DESCRIPTOR_LIMIT,
                            (uint32_t *[]){read, write, except}, timeout, mask ? &host_mask : NULL);
}

int darwin_select_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                            const struct darwin_timeval *timeout) {
    if (!timeout)
        return darwin_pselect_unlimited(count, read, write, except, NULL, NULL);
    if (timeout->tv_usec < 0 || timeout->tv_usec >= MICROSECONDS_PER_SECOND)
        return darwin_fail(DARWIN_EINVAL);
    struct timespec precise = {timeout->tv_sec, timeout->tv_usec * 1000L};
    return darwin_pselect_unlimited(count, read, write, except, &precise, NULL);
}

int darwin_pselect(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                   const struct timespec *timeout, const uint32_t *mask) {
    if (count > DARWIN_FD_SETSIZE)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_pselect_unlimited(count, read, write, except, timeout, mask);
}

int darwin_select(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                  const struct darwin_timeval *timeout) {
    if (count > DARWIN_FD_SETSIZE)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_select_unlimited(count, read, write, except, timeout);
}

static bool is_on_stack(const void *address) {
    struct thread *self = darwin_pthread_self();
    uintptr_t depth = (uintptr_t)darwin_pthread_get_stackaddr_np(self) - (uintptr_t)address;
    return depth <= darwin_pthread_get_stacksize_np(self);
}

// Whether FD_SET and its kin may go ahead. A set that is not on the stack may have been made
// larger.
int darwin___darwin_check_fd_set_overflow(int descriptor, const void *set, int is_unlimited) {
    if (descriptor < 0)
        return false;
    return descriptor < DARWIN_FD_SETSIZE || is_unlimited || !is_on_stack(set);
}
