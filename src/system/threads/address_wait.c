// Waiting for the value at an address to change: the __ulock calls, and os_sync above them. The SDK
// declares neither; the values are those of xnu's <sys/ulock.h> and <os/os_sync_wait_on_address.h>.
#include "arch/ticks.h"
#include "system/core/translate.h"
#include "system/signals/signals.h"
#include "system/threads/thread.h"
#include "system/threads/wait_queue.h"
#include "system/time/nanoseconds.h"

#include <limits.h>
#include <string.h>

enum {
    UL_COMPARE_AND_WAIT = 1,
    UL_UNFAIR_LOCK = 2,
    UL_COMPARE_AND_WAIT_SHARED = 3,
    UL_COMPARE_AND_WAIT64 = 5,
    UL_COMPARE_AND_WAIT64_SHARED = 6,
    UL_OPCODE_MASK = 0xff,

    ULF_WAKE_ALL = 0x100,
    ULF_WAKE_THREAD = 0x200,
    ULF_WAKE_ALLOW_NON_OWNER = 0x400,
    ULF_WAIT_WORKQ_DATA_CONTENTION = 0x10000,
    ULF_WAIT_CANCEL_POINT = 0x20000,
    ULF_WAIT_ADAPTIVE_SPIN = 0x40000,
    ULF_DEADLINE = 0x800000,
    ULF_NO_ERRNO = 0x1000000,

    WAIT_FLAGS = ULF_WAIT_WORKQ_DATA_CONTENTION | ULF_WAIT_CANCEL_POINT | ULF_WAIT_ADAPTIVE_SPIN |
                 ULF_DEADLINE | ULF_NO_ERRNO,
    WAKE_FLAGS = ULF_WAKE_ALL | ULF_WAKE_THREAD | ULF_WAKE_ALLOW_NON_OWNER | ULF_NO_ERRNO,
};

enum { OS_SYNC_SHARED = 1 };

static const struct kind {
    uint8_t size;
    enum futex_scope scope;
} kinds[] = {
    [UL_COMPARE_AND_WAIT] = {4, FUTEX_IN_PROCESS},
    [UL_UNFAIR_LOCK] = {4, FUTEX_IN_PROCESS},
    [UL_COMPARE_AND_WAIT_SHARED] = {4, FUTEX_ACROSS_PROCESSES},
    [UL_COMPARE_AND_WAIT64] = {8, FUTEX_IN_PROCESS},
    [UL_COMPARE_AND_WAIT64_SHARED] = {8, FUTEX_ACROSS_PROCESSES},
};

static const struct kind *kind_of(uint32_t operation, uint32_t known_flags, const void *address) {
    uint32_t opcode = operation & UL_OPCODE_MASK;
    if (opcode >= COUNT_OF(kinds) || (operation & ~(UL_OPCODE_MASK | known_flags)))
        return nullptr;
    const struct kind *kind = &kinds[opcode];
    return kind->size && address && (uintptr_t)address % kind->size == 0 ? kind : nullptr;
}

// A futex compares only 32 bits, so those who wait on 64 queue here.
static struct wait_queue queues[61];

static bool uses_queue(const struct kind *kind) {
    return kind->size == 8 && kind->scope == FUTEX_IN_PROCESS;
}

static struct wait_queue *queue_of(const void *address) {
    return &queues[(uintptr_t)address % COUNT_OF(queues)];
}

static void empty_queues() { memset(queues, 0, sizeof queues); }
static void empty_queues_on_fork() { pthread_atfork(nullptr, nullptr, empty_queues); }

// The waits return 0 or the host's error number.
static int wait_in_queue(_Atomic uint64_t *address, uint64_t value,
                         const struct deadline *deadline) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, empty_queues_on_fork);

    struct wait_queue *queue = queue_of(address);
    struct waiter waiter;
    signals_hold(); // a handler may wake
    futex_lock(&queue->lock, FUTEX_IN_PROCESS);
    bool is_unchanged = *address == value;
    if (is_unchanged)
        wait_queue_add(queue, &waiter, address);
    futex_unlock(&queue->lock, FUTEX_IN_PROCESS);
    signals_release();

    int error = is_unchanged ? wait_queue_sleep(&waiter, deadline) : 0;
    signals_hold();
    bool gave_up = error && wait_queue_leave(queue, &waiter);
    signals_release();
    return gave_up ? error : 0;
}

// Across processes there is only the futex, which misses a change to the upper half that comes just
// before it sleeps. So it sleeps in short stretches, and looks again.
static int wait_in_stretches(_Atomic uint64_t *address, uint64_t value,
                             const struct deadline *deadline) {
    enum { STRETCH_NANOSECONDS = 50000000 };
    while (*address == value) {
        struct deadline soon = deadline_after(0, STRETCH_NANOSECONDS);
        bool is_last = deadline && (deadline->time.tv_sec == soon.time.tv_sec
                                        ? deadline->time.tv_nsec <= soon.time.tv_nsec
                                        : deadline->time.tv_sec < soon.time.tv_sec);
        int error = futex_wait((futex_word *)address, value, FUTEX_ACROSS_PROCESSES,
                               is_last ? deadline : &soon);
        if (is_last || error != ETIMEDOUT)
            return error;
    }
    return 0;
}

static int wait_on(const struct kind *kind, void *address, uint64_t value,
                   const struct deadline *deadline) {
    if (kind->size == 4)
        return futex_wait(address, value, kind->scope, deadline);
    return (uses_queue(kind) ? wait_in_queue : wait_in_stretches)(address, value, deadline);
}

static int finish(uint32_t operation, int error) {
    return !error ? 0 : operation & ULF_NO_ERRNO ? -error : darwin_fail(error);
}

static struct deadline deadline_at_tick(uint64_t tick) {
    return (struct deadline){CLOCK_MONOTONIC,
                             timespec_of_nanoseconds(mach_ticks_to_nanoseconds(tick))};
}

// Darwin's result also says whether others still wait, which a futex does not tell. Lock code
// that relies on it would lose a wake-up to a 0, so an unfair lock always hears that some do.
int darwin___ulock_wait2(uint32_t operation, void *address, uint64_t value, uint64_t nanoseconds,
                         uint64_t) {
    const struct kind *kind = kind_of(operation, WAIT_FLAGS, address);
    if (!kind)
        return finish(operation, DARWIN_EINVAL);
    struct deadline deadline;
    if (nanoseconds)
        deadline = operation & ULF_DEADLINE ? deadline_at_tick(nanoseconds)
                                            : deadline_after(0, nanoseconds);
    int error = wait_on(kind, address, value, nanoseconds ? &deadline : nullptr);
    if (error && error != EAGAIN)
        return finish(operation, errno_to_darwin(error));
    return (operation & UL_OPCODE_MASK) == UL_UNFAIR_LOCK;
}

int darwin___ulock_wait(uint32_t operation, void *address, uint64_t value, uint32_t microseconds) {
    return darwin___ulock_wait2(operation, address, value, microseconds * UINT64_C(1000), 0);
}

// A futex cannot single out a thread, so that wakes all; the others take it for a spurious wake-up.
int darwin___ulock_wake(uint32_t operation, void *address, uint64_t thread_port) {
    const struct kind *kind = kind_of(operation, WAKE_FLAGS, address);
    if (!kind)
        return finish(operation, DARWIN_EINVAL);
    int count = operation & (ULF_WAKE_ALL | ULF_WAKE_THREAD) ? INT_MAX : 1;
    int woken;
    if (uses_queue(kind)) {
        signals_hold();
        woken = wait_queue_wake(queue_of(address), count, address,
                                operation & ULF_WAKE_THREAD ? thread_port : 0);
        signals_release();
    } else {
        woken = futex_wake(address, count, kind->scope);
    }
    return finish(operation, woken ? 0 : DARWIN_ENOENT);
}

// Bad arguments give 0, which is no operation.
static uint32_t operation_for(size_t size, uint32_t flags) {
    if (flags & ~OS_SYNC_SHARED)
        return 0;
    if (size == 8)
        return flags ? UL_COMPARE_AND_WAIT64_SHARED : UL_COMPARE_AND_WAIT64;
    if (size == 4)
        return flags ? UL_COMPARE_AND_WAIT_SHARED : UL_COMPARE_AND_WAIT;
    return 0;
}

int darwin_os_sync_wait_on_address(void *address, uint64_t value, size_t size, uint32_t flags) {
    return darwin___ulock_wait2(operation_for(size, flags), address, value, 0, 0);
}

static int wait_with_limit(uint32_t operation, void *address, uint64_t value, uint32_t clock,
                           uint64_t limit) {
    if (clock != DARWIN_OS_CLOCK_MACH_ABSOLUTE_TIME || limit == 0)
        return darwin_fail(DARWIN_EINVAL);
    return darwin___ulock_wait2(operation, address, value, limit, 0);
}

int darwin_os_sync_wait_on_address_with_timeout(void *address, uint64_t value, size_t size,
                                                uint32_t flags, uint32_t clock,
                                                uint64_t nanoseconds) {
    return wait_with_limit(operation_for(size, flags), address, value, clock, nanoseconds);
}

int darwin_os_sync_wait_on_address_with_deadline(void *address, uint64_t value, size_t size,
                                                 uint32_t flags, uint32_t clock, uint64_t tick) {
    return wait_with_limit(operation_for(size, flags) | ULF_DEADLINE, address, value, clock, tick);
}

int darwin_os_sync_wake_by_address_any(void *address, size_t size, uint32_t flags) {
    return darwin___ulock_wake(operation_for(size, flags), address, 0);
}

int darwin_os_sync_wake_by_address_all(void *address, size_t size, uint32_t flags) {
    return darwin___ulock_wake(operation_for(size, flags) | ULF_WAKE_ALL, address, 0);
}
