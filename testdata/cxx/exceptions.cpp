// flags: -lc++ -O2 -fomit-frame-pointer
// linkers: lld ld64
#include "check.h"

#include <alloca.h>
#include <exception>
#include <pthread.h>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#define NOINLINE __attribute__((noinline))

static volatile long seed = 1000;
static int destroyed;

struct Guard {
    ~Guard() { destroyed++; }
};

NOINLINE static void fail_if(bool condition) {
    if (condition)
        throw std::runtime_error("boom");
}

// Keeps as many values in preserved registers as it is given, around a call that throws.
template <size_t StackSize, typename... Values> NOINLINE static long clobber(Values... values) {
    volatile char room[StackSize + 1];
    room[seed % sizeof room] = 0;
    fail_if(seed);
    long mixed = 0;
    ((mixed = mixed * seed + (long)values), ...);
    return mixed;
}

NOINLINE static long with_dynamic_frame() {
    volatile char *room = (char *)alloca(seed);
    room[0] = 1;
    return clobber<0>(seed, seed, seed) + room[0];
}

NOINLINE static long with_realigned_frame() {
    alignas(256) volatile char room[256] = {};
    return clobber<0>(seed, seed) + room[seed % 256];
}

template <typename Thrower> NOINLINE static void check_registers_survive(Thrower thrower) {
    long a = seed + 1, b = seed + 2, c = seed + 3, d = seed + 4, e = seed + 5, f = seed + 6;
    double x = seed + 0.5, y = seed + 1.5, z = seed + 2.5;
    try {
        seed = thrower();
        CHECK(!"it should have thrown");
    } catch (const std::runtime_error &error) {
        CHECK_STRING(error.what(), "boom");
    }
    CHECK(a == 1001 && b == 1002 && c == 1003 && d == 1004 && e == 1005 && f == 1006);
    CHECK(x == 1000.5 && y == 1001.5 && z == 1002.5);
}

// Between them these have every mode of compact unwind encoding.
template <size_t StackSize> static void check_frame_shapes() {
    check_registers_survive([] { return clobber<StackSize>(); });
    check_registers_survive([] { return clobber<StackSize>(seed); });
    check_registers_survive([] { return clobber<StackSize>(seed, seed); });
    check_registers_survive([] { return clobber<StackSize>(seed, seed, seed); });
    check_registers_survive([] { return clobber<StackSize>(seed, seed, seed, seed); });
    check_registers_survive([] { return clobber<StackSize>(seed, seed, seed, seed, seed); });
    check_registers_survive([] {
        return clobber<StackSize>(seed, seed, seed, seed, seed, seed, seed, seed * 0.5, seed * 1.5,
                                  seed * 2.5);
    });
}

static int throwing_comparison(const void *, const void *) {
    Guard guard;
    fail_if(seed);
    return 0;
}

static void check_callbacks() {
    destroyed = 0;
    check_registers_survive([] {
        Guard guard;
        int numbers[] = {3, 1, 2};
        qsort(numbers, 3, sizeof *numbers, throwing_comparison);
        return 0L;
    });
    CHECK_EQUAL(destroyed, 2);
}

static void check_rethrowing() {
    try {
        try {
            fail_if(seed);
        } catch (...) {
            std::throw_with_nested(std::logic_error("outer"));
        }
    } catch (const std::logic_error &outer) {
        check_registers_survive([&] { return std::rethrow_if_nested(outer), 0L; });
    }
    CHECK_EQUAL(std::uncaught_exceptions(), 0);
}

static void check_threads() {
    std::vector<std::exception_ptr> caught(4);
    std::vector<std::thread> threads;
    for (auto &slot : caught) {
        threads.emplace_back([&slot] {
            for (int i = 0; i < 200; i++) {
                try {
                    with_dynamic_frame();
                } catch (...) {
                    slot = std::current_exception();
                }
            }
        });
    }
    for (size_t i = 0; i < threads.size(); i++) {
        threads[i].join();
        check_registers_survive([&] { return std::rethrow_exception(caught[i]), 0L; });
    }
}

// Unlike glibc's, Darwin's pthread_exit runs no destructors.
static void check_thread_exit() {
    destroyed = 0;
    std::thread([] {
        Guard guard;
        pthread_exit(nullptr);
    }).join();
    CHECK_EQUAL(destroyed, 0);
}

int main() {
    check_frame_shapes<0>();
    check_frame_shapes<200>();
    check_frame_shapes<3000>();
    check_frame_shapes<70000>();
    check_registers_survive(with_dynamic_frame);
    check_registers_survive(with_realigned_frame);
    check_callbacks();
    check_rethrowing();
    check_threads();
    check_thread_exit();
}
