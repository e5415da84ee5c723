// Thread-specific data, and pthread_once. A key is the number of a slot, which programs rely on.
#include "system/threads/thread.h"

// Libraries with fixed keys (JavaScriptCore, Swift) have them between this and FIRST_KEY.
enum { FIRST_FIXED_KEY = 10 };

typedef void key_destructor(void *);

// Changed under the registry's lock.
static struct {
    key_destructor *_Atomic destructor;
    _Atomic bool in_use;
} keys[SLOT_COUNT];

static bool is_fixed(darwin_pthread_key_t key) { return key >= FIRST_FIXED_KEY && key < FIRST_KEY; }

static bool is_created(darwin_pthread_key_t key) {
    return key >= FIRST_KEY && key < SLOT_COUNT && keys[key].in_use;
}

int darwin_pthread_key_create(darwin_pthread_key_t *key, key_destructor *destructor) {
    registry_lock();
    darwin_pthread_key_t unused = FIRST_KEY;
    while (is_created(unused))
        unused++;
    if (unused < SLOT_COUNT) {
        keys[unused].destructor = destructor;
        keys[unused].in_use = true;
    }
    registry_unlock();
    if (unused == SLOT_COUNT)
        return DARWIN_EAGAIN;
    *key = unused;
    return 0;
}

int darwin_pthread_key_init_np(int key, key_destructor *destructor) {
    if (!is_fixed(key))
        return DARWIN_EINVAL;
    keys[key].destructor = destructor;
    return 0;
}

// The values go too, or the next key with this number would inherit them.
int darwin_pthread_key_delete(darwin_pthread_key_t key) {
    registry_lock();
    bool exists = is_created(key);
    if (exists) {
        keys[key].in_use = false;
        keys[key].destructor = nullptr;
        for (struct thread *thread = registry_oldest(); thread; thread = thread->newer)
            thread->slots[key] = nullptr;
    }
    registry_unlock();
    return exists ? 0 : DARWIN_EINVAL;
}

void *darwin_pthread_getspecific(darwin_pthread_key_t key) {
    return key < SLOT_COUNT ? current_thread->slots[key] : nullptr;
}

int darwin_pthread_setspecific(darwin_pthread_key_t key, const void *value) {
    if (!is_created(key) && !is_fixed(key))
        return DARWIN_EINVAL;
    current_thread->slots[key] = (void *)value;
    return 0;
}

// Returns whether any destructor ran, and so may have set a value again.
static bool destroy_values(void **slots, int first, int end) {
    bool any_ran = false;
    for (int key = first; key < end; key++) {
        void *value = slots[key];
        if (!value)
            continue;
        slots[key] = nullptr;
        key_destructor *destructor = keys[key].destructor;
        if (destructor) {
            destructor(value);
            any_ran = true;
        }
    }
    return any_ran;
}

void thread_run_key_destructors() {
    void **slots = current_thread->slots;
    bool any_ran = true;
    for (int round = 0; any_ran && round < DARWIN_PTHREAD_DESTRUCTOR_ITERATIONS; round++) {
        any_ran = destroy_values(slots, FIRST_KEY, SLOT_COUNT);
        any_ran |= destroy_values(slots, FIRST_FIXED_KEY, FIRST_KEY);
    }
}

struct once {
    long signature;
    pthread_once_t host;
};

static_assert(sizeof(struct once) <= sizeof(darwin_pthread_once_t), "fits");

int darwin_pthread_once(struct once *once, void (*routine)()) {
    return pthread_once(&once->host, routine);
}
