// select and pselect, on ppoll. The host's select reads and writes 64-bit words, which could
// overrun Darwin's sets of 32-bit ones, and under qemu it cannot take large sets at all.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/kqueue/abi.h"
#include "system/kqueue/readiness.h"
#include "system/signals/signals.h"
#include "system/threads/threads.h"
#include "system/time/abi.h"

#include <stdlib.h>
#include <string.h>

enum { READ_SET, WRITE_SET, EXCEPT_SET, SET_COUNT };
enum { WORD_BITS = 32, ENTRIES_ON_STACK = 128, MICROSECONDS_PER_SECOND = 1000000 };

static const short events_of_set[SET_COUNT] = {HOST_READ_EVENTS, HOST_WRITE_EVENTS, POLLPRI};

struct selection {
    uint32_t *sets[SET_COUNT];
    int limit; // on the descriptors' numbers
    struct pollfd *entries;
    int count;
};

static int word_count(const struct selection *selection) {
    return (selection->limit + WORD_BITS - 1) / WORD_BITS;
}

static uint32_t word_of(const struct selection *selection, int set, int index) {
    return selection->sets[set] ? selection->sets[set][index] : 0;
}

// Returns how many descriptors are in the sets, which may be more than `room`.
static int list_entries(struct selection *selection, int room) {
    int count = 0;
    for (int index = 0; index < word_count(selection); index++) {
        uint32_t members = 0;
        for (int set = 0; set < SET_COUNT; set++)
            members |= word_of(selection, set, index);
        for (; members; members &= members - 1) {
            int bit = __builtin_ctz(members), descriptor = index * WORD_BITS + bit;
            if (descriptor >= selection->limit)
                break;
            struct pollfd entry = {descriptor_to_poll(descriptor)};
            for (int set = 0; set < SET_COUNT; set++)
                entry.events |= word_of(selection, set, index) >> bit & 1 ? events_of_set[set] : 0;
            if (count++ < room)
                selection->entries[count - 1] = entry;
        }
    }
    return count;
}

// Turns each entry's revents into a bit for each set that it is ready for, and counts those bits.
static int answer_all(struct pollfd *entries, unsigned count, void *) {
    int total = 0;
    for (struct pollfd *entry = entries; entry < entries + count; entry++) {
        if (!entry->revents)
            continue;
        if (entry->revents & POLLNVAL)
            return darwin_fail(DARWIN_EBADF);
        struct readiness state = readiness_of(entry->fd, entry->revents);
        const bool is_ready[SET_COUNT] = {state.can_read, state.can_write, state.is_urgent};
        entry->revents = 0;
        for (int set = 0; set < SET_COUNT; set++)
            entry->revents |= (is_ready[set] && entry->events & events_of_set[set]) << set;
        total += __builtin_popcount(entry->revents);
        if (!entry->revents)
            entry->fd = -1;
    }
    return total;
}

static void write_sets(const struct selection *selection) {
    for (int set = 0; set < SET_COUNT; set++) {
        if (!selection->sets[set])
            continue;
        memset(selection->sets[set], 0, word_count(selection) * sizeof(uint32_t));
        for (int i = 0; i < selection->count; i++) {
            const struct pollfd *entry = &selection->entries[i];
            if (entry->revents >> set & 1)
                selection->sets[set][entry->fd / WORD_BITS] |= 1u << entry->fd % WORD_BITS;
        }
    }
}

static int wait_for(struct selection *selection, const struct timespec *timeout,
                    const uint32_t *mask) {
    sigset_t host_mask;
    if (mask)
        signals_host_mask(*mask, &host_mask);
    int ready = poll_until_ready(selection->entries, selection->count, timeout,
                                 mask ? &host_mask : nullptr, answer_all, nullptr);
    if (ready >= 0)
        write_sets(selection);
    return ready;
}

int darwin_pselect_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                             const struct timespec *timeout, const uint32_t *mask) {
    if (count < 0)
        return darwin_fail(DARWIN_EINVAL);
    struct pollfd on_stack[ENTRIES_ON_STACK];
    struct selection selection = {
        {read, write, except}, count < DESCRIPTOR_LIMIT ? count : DESCRIPTOR_LIMIT, on_stack};
    selection.count = list_entries(&selection, ENTRIES_ON_STACK);
    if (selection.count <= ENTRIES_ON_STACK)
        return wait_for(&selection, timeout, mask);

    selection.entries = calloc(selection.count, sizeof *selection.entries);
    if (!selection.entries)
        return darwin_fail(DARWIN_EAGAIN);
    list_entries(&selection, selection.count);
    int ready = wait_for(&selection, timeout, mask);
    free(selection.entries);
    return ready;
}

int darwin_select_unlimited(int count, uint32_t *read, uint32_t *write, uint32_t *except,
                            const struct darwin_timeval *timeout) {
    if (!timeout)
        return darwin_pselect_unlimited(count, read, write, except, nullptr, nullptr);
    if (timeout->tv_usec < 0 || timeout->tv_usec >= MICROSECONDS_PER_SECOND)
        return darwin_fail(DARWIN_EINVAL);
    struct timespec precise = {timeout->tv_sec, timeout->tv_usec * 1000L};
    return darwin_pselect_unlimited(count, read, write, except, &precise, nullptr);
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
