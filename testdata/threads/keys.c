// Keys, the slots that programs read directly, thread-local destructors and pthread_once.
#include <concurrency.h>
#include <limits.h>

extern void _tlv_atexit(void (*destructor)(void *), void *argument);

static void *slot(unsigned long number) {
#ifdef __x86_64__
    return ((void *__seg_gs *)0)[number];
#else
    uintptr_t slots;
    __asm__ volatile("mrs %0, tpidrro_el0" : "=r"(slots));
    return ((void **)(slots & ~7UL))[number];
#endif
}

static pthread_key_t key;
static int rounds, local_destructions;

static void set_again(void *value) {
    CHECK(!pthread_getspecific(key));
    CHECK_EQUAL(local_destructions, 1);
    rounds++;
    pthread_setspecific(key, value);
}

static void destroy_local(void *unused) { local_destructions++; }

static void *check_slots(void *value) {
    CHECK(slot(0) == pthread_self());
    CHECK(slot(1) == &errno);
    CHECK_EQUAL(slot(3), pthread_mach_thread_np(pthread_self()));
    CHECK(!pthread_getspecific(key));
    CHECK_EQUAL(pthread_setspecific(key, value), 0);
    CHECK(slot(key) == value && pthread_getspecific(key) == value);
    _tlv_atexit(destroy_local, nullptr);
    return nullptr;
}

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int once_count;

static void slowly() {
    usleep(5000);
    once_count++;
}

static void *use_once(void *unused) {
    CHECK_EQUAL(pthread_once(&once, slowly), 0);
    CHECK_EQUAL(once_count, 1);
    return nullptr;
}

int main() {
    CHECK_EQUAL(pthread_key_create(&key, set_again), 0);
    check_slots("main");
    finish(start(check_slots, "other"));
    CHECK_EQUAL(rounds, PTHREAD_DESTRUCTOR_ITERATIONS);
    CHECK_STRING(pthread_getspecific(key), "main");

    CHECK_EQUAL(pthread_key_delete(key), 0);
    CHECK_EQUAL(pthread_key_delete(key), EINVAL);
    CHECK_EQUAL(pthread_setspecific(key, "gone"), EINVAL);
    int count = 0;
    for (; pthread_key_create(&key, nullptr) == 0; count++)
        CHECK(!pthread_getspecific(key));
    CHECK(count > PTHREAD_KEYS_MAX - 16 && count <= PTHREAD_KEYS_MAX);
    CHECK_EQUAL(pthread_key_create(&key, nullptr), EAGAIN);

    run_together(4, use_once);
}
