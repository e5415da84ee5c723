// <libkern/OSAtomic.h>. Every operation is a full barrier, so each also serves as its Barrier form.
#include "system/signals/signals.h"
#include "system/threads/futex.h"

#include <stddef.h>

typedef _Atomic uint32_t word32;
typedef _Atomic uint64_t word64;

uint32_t darwin_OSAtomicAdd32(uint32_t amount, word32 *value) { return *value += amount; }
uint64_t darwin_OSAtomicAdd64(uint64_t amount, word64 *value) { return *value += amount; }
uint32_t darwin_OSAtomicIncrement32(word32 *value) { return ++*value; }
uint64_t darwin_OSAtomicIncrement64(word64 *value) { return ++*value; }
uint32_t darwin_OSAtomicDecrement32(word32 *value) { return --*value; }
uint64_t darwin_OSAtomicDecrement64(word64 *value) { return --*value; }

uint32_t darwin_OSAtomicAnd32(uint32_t mask, word32 *value) { return *value &= mask; }
uint32_t darwin_OSAtomicOr32(uint32_t mask, word32 *value) { return *value |= mask; }
uint32_t darwin_OSAtomicXor32(uint32_t mask, word32 *value) { return *value ^= mask; }

uint32_t darwin_OSAtomicAnd32Orig(uint32_t mask, word32 *value) {
    return atomic_fetch_and(value, mask);
}
uint32_t darwin_OSAtomicOr32Orig(uint32_t mask, word32 *value) {
    return atomic_fetch_or(value, mask);
}
uint32_t darwin_OSAtomicXor32Orig(uint32_t mask, word32 *value) {
    return atomic_fetch_xor(value, mask);
}

int darwin_OSAtomicCompareAndSwap32(uint32_t old, uint32_t new, word32 *value) {
    return atomic_compare_exchange_strong(value, &old, new);
}

int darwin_OSAtomicCompareAndSwap64(uint64_t old, uint64_t new, word64 *value) {
    return atomic_compare_exchange_strong(value, &old, new);
}

// Bit 0 is the highest of the first byte.
static uint8_t bit_in_byte(uint32_t number) { return 0x80 >> number % 8; }

int darwin_OSAtomicTestAndSet(uint32_t number, _Atomic uint8_t *bytes) {
    uint8_t bit = bit_in_byte(number);
    return (atomic_fetch_or(&bytes[number / 8], bit) & bit) != 0;
}

int darwin_OSAtomicTestAndClear(uint32_t number, _Atomic uint8_t *bytes) {
    uint8_t bit = bit_in_byte(number);
    return (atomic_fetch_and(&bytes[number / 8], ~bit) & bit) != 0;
}

void darwin_OSMemoryBarrier() { atomic_thread_fence(memory_order_seq_cst); }

// The queues link their elements through a pointer at `offset` in each.
struct lifo_queue {
    void *top;
    futex_word lock;
};

struct fifo_queue {
    void *first, *last;
    futex_word lock;
};

static void **link_of(void *element, size_t offset) { return (void **)((char *)element + offset); }

// Darwin's queues take no lock, so a signal handler may use them.
static void enter(futex_word *lock) {
    signals_hold();
    futex_lock(lock, FUTEX_ACROSS_PROCESSES);
}

static void leave(futex_word *lock) {
    futex_unlock(lock, FUTEX_ACROSS_PROCESSES);
    signals_release();
}

static void *take_first(void **first, futex_word *lock, size_t offset) {
    enter(lock);
    void *element = *first;
    if (element)
        *first = *link_of(element, offset);
    leave(lock);
    return element;
}

void darwin_OSAtomicEnqueue(struct lifo_queue *queue, void *element, size_t offset) {
    enter(&queue->lock);
    *link_of(element, offset) = queue->top;
    queue->top = element;
    leave(&queue->lock);
}

void *darwin_OSAtomicDequeue(struct lifo_queue *queue, size_t offset) {
    return take_first(&queue->top, &queue->lock, offset);
}

void darwin_OSAtomicFifoEnqueue(struct fifo_queue *queue, void *element, size_t offset) {
    *link_of(element, offset) = nullptr;
    enter(&queue->lock);
    *(queue->first ? link_of(queue->last, offset) : &queue->first) = element;
    queue->last = element;
    leave(&queue->lock);
}

void *darwin_OSAtomicFifoDequeue(struct fifo_queue *queue, size_t offset) {
    return take_first(&queue->first, &queue->lock, offset);
}
