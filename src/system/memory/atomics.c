// Atomic objects that are too large or too badly aligned for the compiler to handle in line. Every
// memory order gets the strongest, so those arguments are left out.
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum { LOCK_COUNT = 64, BYTES_PER_LOCK = 64 };

int darwin___atomic_is_lock_free(size_t size, const void *object) {
    return size && size <= sizeof(uint64_t) && !(size & (size - 1)) &&
           (uintptr_t)object % size == 0;
}

static bool compare_exchange_locked(size_t size, void *object, void *expected,
                                    const void *desired) {
    static atomic_flag locks[LOCK_COUNT];
    atomic_flag *lock = &locks[(uintptr_t)object / BYTES_PER_LOCK % LOCK_COUNT];
    while (atomic_flag_test_and_set(lock))
        sched_yield();
    bool is_equal = memcmp(object, expected, size) == 0;
    if (!is_equal)
        memcpy(expected, object, size);
    else if (desired != expected) // A load must work on read-only memory.
        memmove(object, desired, size);
    atomic_flag_clear(lock);
    return is_equal;
}

#define COMPARE_EXCHANGE(type) \
    atomic_compare_exchange_strong((_Atomic(type) *)object, (type *)expected, \
                                   *(const type *)desired)

// Other code may reach an object that needs no lock without coming here.
int darwin___atomic_compare_exchange(size_t size, void *object, void *expected,
                                     const void *desired) {
    switch (darwin___atomic_is_lock_free(size, object) ? size : 0) {
    case sizeof(uint8_t):
        return COMPARE_EXCHANGE(uint8_t);
    case sizeof(uint16_t):
        return COMPARE_EXCHANGE(uint16_t);
    case sizeof(uint32_t):
        return COMPARE_EXCHANGE(uint32_t);
    case sizeof(uint64_t):
        return COMPARE_EXCHANGE(uint64_t);
    default:
        return compare_exchange_locked(size, object, expected, desired);
    }
}

// Either this stores what is there already, or it fails and reports what is there.
void darwin___atomic_load(size_t size, void *object, void *result) {
    darwin___atomic_compare_exchange(size, object, result, result);
}

void darwin___atomic_exchange(size_t size, void *object, const void *value, void *previous) {
    while (!darwin___atomic_compare_exchange(size, object, previous, value))
        continue;
}

void darwin___atomic_store(size_t size, void *object, const void *value) {
    darwin___atomic_exchange(size, object, value, __builtin_alloca(size));
}

int darwin_atomic_flag_test_and_set(atomic_flag *flag) { return atomic_flag_test_and_set(flag); }
void darwin_atomic_flag_clear(atomic_flag *flag) { atomic_flag_clear(flag); }
void darwin_atomic_thread_fence() { atomic_thread_fence(memory_order_seq_cst); }
