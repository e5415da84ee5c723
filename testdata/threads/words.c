// Locks of one word, atomic operations, and waiting on an address.
#include <concurrency.h>
#include <libkern/OSAtomic.h>
#include <mach/mach_time.h>
#include <os/clock.h>
#include <os/lock.h>
#include <stddef.h>
#include <sys/mman.h>

int __ulock_wait(uint32_t operation, void *address, uint64_t value, uint32_t microseconds);
int __ulock_wake(uint32_t operation, void *address, uint64_t value);
int os_sync_wait_on_address(void *address, uint64_t value, size_t size, uint32_t flags);
int os_sync_wait_on_address_with_timeout(void *, uint64_t, size_t, uint32_t, uint32_t, uint64_t);
int os_sync_wait_on_address_with_deadline(void *, uint64_t, size_t, uint32_t, uint32_t, uint64_t);
int os_sync_wake_by_address_any(void *address, size_t size, uint32_t flags);
int os_sync_wake_by_address_all(void *address, size_t size, uint32_t flags);

enum { COMPARE_AND_WAIT = 1, NO_ERRNO = 0x1000000, SHARED = 1, ROUNDS = 5000 };

static os_unfair_lock unfair;
static OSSpinLock spin;
static int under_unfair, under_spin, atomic_count;
static OSQueueHead stack = OS_ATOMIC_QUEUE_INIT;

static struct node {
    long value;
    struct node *next;
} nodes[4];

static void *contend(void *index) {
    struct node *held = &nodes[(long)index];
    for (int i = 0; i < ROUNDS; i++) {
        os_unfair_lock_lock(&unfair);
        os_unfair_lock_assert_owner(&unfair);
        if (++under_unfair % 1000 == 0)
            usleep(100);
        os_unfair_lock_unlock(&unfair);
        OSSpinLockLock(&spin);
        under_spin++;
        OSSpinLockUnlock(&spin);
        OSAtomicIncrement32Barrier(&atomic_count);
        OSAtomicEnqueue(&stack, held, offsetof(struct node, next));
        held = OSAtomicDequeue(&stack, offsetof(struct node, next));
        held->value++;
    }
    return nullptr;
}

static void lock_twice() {
    close(STDERR_FILENO);
    os_unfair_lock_lock(&unfair);
    os_unfair_lock_lock(&unfair);
}

static void unlock_unheld() {
    close(STDERR_FILENO);
    os_unfair_lock_unlock(&unfair);
}

static void test_locks() {
    CHECK(outcome_of(lock_twice) < 0 && outcome_of(unlock_unheld) < 0);
    run_together(4, contend);
    CHECK(under_unfair == 4 * ROUNDS && under_spin == 4 * ROUNDS && atomic_count == 4 * ROUNDS);
    CHECK_EQUAL(nodes[0].value + nodes[1].value + nodes[2].value + nodes[3].value, 4 * ROUNDS);
    CHECK(os_unfair_lock_trylock(&unfair) && !os_unfair_lock_trylock(&unfair));
}

static void test_atomics() {
    uint32_t bits = 0xc;
    int64_t wide = 1;
    uint8_t bytes[2] = {};
    CHECK(OSAtomicOr32Orig(3, &bits) == 0xc && OSAtomicAnd32(6, &bits) == 6);
    CHECK_EQUAL(OSAtomicXor32(7, &bits), 1);
    CHECK_EQUAL(OSAtomicAdd64(1LL << 40, &wide), (1LL << 40) + 1);
    CHECK(!OSAtomicCompareAndSwap64(1, 2, &wide));
    CHECK(OSAtomicCompareAndSwap64Barrier(wide, 2, &wide) && wide == 2);
    CHECK(!OSAtomicTestAndSet(9, bytes) && bytes[1] == 0x40);
    CHECK(OSAtomicTestAndClear(9, bytes) && bytes[1] == 0);

    OSFifoQueueHead queue = OS_ATOMIC_FIFO_QUEUE_INIT;
    for (int i = 0; i < 3; i++)
        OSAtomicFifoEnqueue(&queue, &nodes[i], offsetof(struct node, next));
    for (int i = 0; i < 4; i++)
        CHECK(OSAtomicFifoDequeue(&queue, offsetof(struct node, next)) ==
              (i < 3 ? &nodes[i] : nullptr));
}

static _Atomic uint64_t *word;
static size_t size;
static uint32_t flags;

static void *wait_for_change(void *unused) {
    while (*word == 0)
        CHECK(os_sync_wait_on_address(word, 0, size, flags) >= 0);
    return nullptr;
}

static void test_waiting() {
    const uint32_t clock = OS_CLOCK_MACH_ABSOLUTE_TIME;
    *word = 0;
    CHECK(os_sync_wait_on_address(word, 1, size, flags) >= 0);
    CHECK_FAILS(os_sync_wake_by_address_any(word, size, flags), ENOENT);
    CHECK_FAILS(os_sync_wait_on_address_with_timeout(word, 0, size, flags, clock, 1000), ETIMEDOUT);
    CHECK_FAILS(os_sync_wait_on_address_with_timeout(word, 0, size, flags, clock, 0), EINVAL);
    CHECK_FAILS(
        os_sync_wait_on_address_with_deadline(word, 0, size, flags, clock, mach_absolute_time()),
        ETIMEDOUT);

    pthread_t waiter = start(wait_for_change, nullptr);
    while (os_sync_wake_by_address_any(word, size, flags) != 0)
        usleep(100);
    *word = 1ULL << (8 * size - 1);
    os_sync_wake_by_address_all(word, size, flags);
    finish(waiter);
}

int main() {
    test_locks();
    test_atomics();
    word = mmap(nullptr, sizeof *word, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    CHECK_EQUAL(__ulock_wait(COMPARE_AND_WAIT | NO_ERRNO, word, 0, 1), -ETIMEDOUT);
    CHECK_EQUAL(__ulock_wake(COMPARE_AND_WAIT | NO_ERRNO, word, 0), -ENOENT);
    CHECK_FAILS(__ulock_wait(COMPARE_AND_WAIT, (char *)word + 1, 0, 1), EINVAL);
    CHECK_FAILS(os_sync_wait_on_address(word, 0, 2, 0), EINVAL);
    for (size = 4; size <= 8; size += 4)
        for (flags = 0; flags <= SHARED; flags++)
            test_waiting();
}
