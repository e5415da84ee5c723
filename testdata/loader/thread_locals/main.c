#include "check.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>

extern thread_local int imported;
char *aligned_address();
long *zeros_address();
void _tlv_atexit(void (*function)(void *), void *object);

static thread_local volatile long own = 100;

// The compiler keeps all of these in registers across the first access, which allocates.
__attribute__((noinline)) static double keeps_registers(long a, long b, long c, long d, long e,
                                                        long f, double g, double h, double i) {
    long first = own;
    return (double)(first + a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f) + (double)first * g + h * i;
}

static void say(void *text) { puts(text); }

static void say_and_register(void *text) {
    puts(text);
    _tlv_atexit(say, "third");
}

static void *use_variables(void *unused) {
    volatile long one = 1;
    volatile double half = 0.5;
    CHECK(keeps_registers(one, one, one, one, one, one, half, half, half) == 171.25);
    CHECK_EQUAL(imported++, 5);
    CHECK((uintptr_t)aligned_address() % 4096 == 0 && (uintptr_t)zeros_address() % 256 == 0);
    CHECK_STRING(aligned_address(), "aligned");
    CHECK_EQUAL(zeros_address()[99]++, 0);
    own++;
    return unused;
}

static void *use_and_register(void *unused) {
    _tlv_atexit(say_and_register, "first");
    _tlv_atexit(say, "second");
    return use_variables(unused);
}

static void at_exit() { puts("atexit"); }

int main() {
    use_variables(nullptr);
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, use_and_register, nullptr), 0);
    CHECK_EQUAL(pthread_join(thread, nullptr), 0);
    puts("thread-ended");
    CHECK(imported == 6 && own == 101);

    // An image with thread-locals is never unloaded.
    void *late = dlopen("./late", RTLD_FIRST);
    char *(*address)() = dlsym(late, "aligned_address");
    CHECK(address() != aligned_address());
    dlclose(late);
    CHECK_STRING(address(), "aligned");

    _tlv_atexit(say, "main-thread");
    return atexit(at_exit);
}
