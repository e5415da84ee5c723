// flags: -Wno-atomic-alignment
#include "check.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 3, STEPS = 5000 };

struct triple {
    long first, second, third;
};

static _Atomic struct triple shared;
static const struct triple read_only;

static void *count(void *unused) {
    for (int i = 0; i < STEPS; i++) {
        struct triple old = atomic_load(&shared), new;
        do {
            CHECK_EQUAL(old.first, old.third);
            new = (struct triple){old.first + 1, 0, old.third + 1};
        } while (!atomic_compare_exchange_weak(&shared, &old, new));
    }
    return unused;
}

int main() {
    struct triple copy = {};
    __atomic_load((struct triple *)&read_only, &copy, __ATOMIC_SEQ_CST);
    CHECK_EQUAL(copy.third, 0);
    atomic_store(&shared, ((struct triple){5, 0, 5}));
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], nullptr, count, nullptr);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    struct triple total = atomic_exchange(&shared, (struct triple){}), rest = atomic_load(&shared);
    CHECK(total.third == 5 + THREADS * STEPS && rest.first == 0);
}
