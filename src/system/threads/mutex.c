// Mutexes. The signature that a static initializer writes says what kind one is, so none needs
// setting up on first use.
#include "system/threads/mutex.h"

#include "system/threads/attribute_fields.h"
#include "system/threads/thread.h"

#include <sys/single_threaded.h>

enum {
    PLAIN = DARWIN__PTHREAD_MUTEX_SIG_init, // private to the process; the one with a fast path
    FIRST_FIT = DARWIN__PTHREAD_FIRSTFIT_MUTEX_SIG_init,
    ERROR_CHECKING = DARWIN__PTHREAD_ERRORCHECK_MUTEX_SIG_init,
    RECURSIVE = DARWIN__PTHREAD_RECURSIVE_MUTEX_SIG_init,
};

enum { MUTEX_ATTRIBUTES_SIGNATURE = 0x4D545841 }; // "MTXA"
enum { MAXIMUM_DEPTH = UINT16_MAX, MAXIMUM_CEILING = 999 };

struct mutex {
    long kind;
    futex_word lock;
    enum futex_scope scope;
    _Atomic uintptr_t owner;
    unsigned depth;
    int ceiling;
};

struct mutex_attributes {
    long signature;
    int16_t ceiling;
    uint8_t type, sharing, protocol, policy;
};

static_assert(sizeof(struct mutex) <= sizeof(darwin_pthread_mutex_t), "fits");
static_assert(sizeof(struct mutex_attributes) <= sizeof(darwin_pthread_mutexattr_t), "fits");

static bool has_owner(const struct mutex *mutex) {
    return mutex->kind == ERROR_CHECKING || mutex->kind == RECURSIVE;
}

static bool is_mutex(const struct mutex *mutex) {
    return mutex->kind == PLAIN || mutex->kind == FIRST_FIT || has_owner(mutex);
}

// A record's address outlasts a fork, but only an id tells the threads of two processes apart.
static uintptr_t caller_for(const struct mutex *mutex) {
    return mutex->scope == FUTEX_IN_PROCESS ? (uintptr_t)current_thread
                                            : (uintptr_t)current_thread->host_id;
}

static bool is_held_by_caller(const struct mutex *mutex) {
    return atomic_load_explicit(&mutex->owner, memory_order_relaxed) == caller_for(mutex);
}

static void set_owner(struct mutex *mutex, uintptr_t owner, unsigned depth) {
    atomic_store_explicit(&mutex->owner, owner, memory_order_relaxed);
    mutex->depth = depth;
}

// While there is one thread, a private mutex needs no atomic instruction.
static inline bool try_word(futex_word *lock, enum futex_scope scope) {
    if (!__libc_single_threaded || scope != FUTEX_IN_PROCESS || *lock != FUTEX_UNLOCKED)
        return futex_try_lock(lock);
    atomic_store_explicit(lock, FUTEX_LOCKED, memory_order_relaxed);
    return true;
}

static inline void release_word(futex_word *lock, enum futex_scope scope) {
    if (__libc_single_threaded && scope == FUTEX_IN_PROCESS)
        atomic_store_explicit(lock, FUTEX_UNLOCKED, memory_order_relaxed);
    else
        futex_unlock(lock, scope);
}

[[gnu::noinline]] static int acquire(struct mutex *mutex, bool may_wait) {
    if (!is_mutex(mutex))
        return DARWIN_EINVAL;
    if (has_owner(mutex) && is_held_by_caller(mutex)) {
        if (mutex->kind == ERROR_CHECKING)
            return may_wait ? DARWIN_EDEADLK : DARWIN_EBUSY;
        if (mutex->depth == MAXIMUM_DEPTH)
            return DARWIN_EAGAIN;
        mutex->depth++;
        return 0;
    }
    if (!try_word(&mutex->lock, mutex->scope)) {
        if (!may_wait)
            return DARWIN_EBUSY;
        futex_lock_contended(&mutex->lock, mutex->scope);
    }
    if (has_owner(mutex))
        set_owner(mutex, caller_for(mutex), 1);
    return 0;
}

inline int mutex_leave(struct mutex *mutex, unsigned *depth) {
    if (!is_mutex(mutex))
        return DARWIN_EINVAL;
    *depth = mutex->depth;
    if (has_owner(mutex)) {
        if (!is_held_by_caller(mutex))
            return DARWIN_EPERM;
        set_owner(mutex, 0, 0);
    }
    release_word(&mutex->lock, mutex->scope);
    return 0;
}

void mutex_return(struct mutex *mutex, unsigned depth) {
    acquire(mutex, true);
    mutex->depth = depth;
}

[[gnu::noinline]] static int release(struct mutex *mutex) {
    if (mutex->kind == RECURSIVE && is_held_by_caller(mutex) && mutex->depth > 1) {
        mutex->depth--;
        return 0;
    }
    unsigned depth;
    return mutex_leave(mutex, &depth);
}

int darwin_pthread_mutex_lock(struct mutex *mutex) {
    if (__builtin_expect(mutex->kind == PLAIN && try_word(&mutex->lock, FUTEX_IN_PROCESS), true))
        return 0;
    return acquire(mutex, true);
}

int darwin_pthread_mutex_unlock(struct mutex *mutex) {
    if (__builtin_expect(mutex->kind != PLAIN, false))
        return release(mutex);
    release_word(&mutex->lock, FUTEX_IN_PROCESS);
    return 0;
}

int darwin_pthread_mutex_trylock(struct mutex *mutex) { return acquire(mutex, false); }

int darwin_pthread_mutex_init(struct mutex *mutex, const struct mutex_attributes *attributes) {
    if (attributes && attributes->signature != MUTEX_ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    *mutex = (struct mutex){.kind = PLAIN, .ceiling = DEFAULT_PRIORITY};
    if (!attributes)
        return 0;
    bool is_shared = attributes->sharing == DARWIN_PTHREAD_PROCESS_SHARED;
    const long kinds[] = {
        [DARWIN_PTHREAD_MUTEX_NORMAL] = is_shared ? FIRST_FIT : PLAIN,
        [DARWIN_PTHREAD_MUTEX_ERRORCHECK] = ERROR_CHECKING,
        [DARWIN_PTHREAD_MUTEX_RECURSIVE] = RECURSIVE,
    };
    mutex->kind = kinds[attributes->type];
    mutex->scope = is_shared ? FUTEX_ACROSS_PROCESSES : FUTEX_IN_PROCESS;
    mutex->ceiling = attributes->ceiling;
    return 0;
}

int darwin_pthread_mutex_destroy(struct mutex *mutex) {
    if (!is_mutex(mutex))
        return DARWIN_EINVAL;
    if (mutex->lock != FUTEX_UNLOCKED)
        return DARWIN_EBUSY;
    mutex->kind = 0;
    return 0;
}

static bool is_ceiling(int value) { return value >= -MAXIMUM_CEILING && value <= MAXIMUM_CEILING; }

int darwin_pthread_mutex_getprioceiling(const struct mutex *mutex, int *ceiling) {
    if (!is_mutex(mutex))
        return DARWIN_EINVAL;
    *ceiling = mutex->ceiling;
    return 0;
}

int darwin_pthread_mutex_setprioceiling(struct mutex *mutex, int ceiling, int *old) {
    if (!is_mutex(mutex) || !is_ceiling(ceiling))
        return DARWIN_EINVAL;
    *old = mutex->ceiling;
    mutex->ceiling = ceiling;
    return 0;
}

int darwin_pthread_mutexattr_init(struct mutex_attributes *attributes) {
    *attributes = (struct mutex_attributes){
        .signature = MUTEX_ATTRIBUTES_SIGNATURE,
        .ceiling = DEFAULT_PRIORITY,
        .type = DARWIN_PTHREAD_MUTEX_NORMAL,
        .sharing = DARWIN_PTHREAD_PROCESS_PRIVATE,
        .protocol = DARWIN_PTHREAD_PRIO_NONE,
        .policy = DARWIN_PTHREAD_MUTEX_POLICY_FIRSTFIT_NP,
    };
    return 0;
}

#define MUTEX_FIELD(suffix, field, is_valid) \
    DEFINE_FIELD(pthread_mutexattr, suffix, struct mutex_attributes, MUTEX_ATTRIBUTES_SIGNATURE, \
                 int, field, is_valid)

DEFINE_DESTROYER(pthread_mutexattr, struct mutex_attributes, MUTEX_ATTRIBUTES_SIGNATURE)
MUTEX_FIELD(type, type, (unsigned)value <= DARWIN_PTHREAD_MUTEX_RECURSIVE)
MUTEX_FIELD(pshared, sharing, is_sharing(value))
MUTEX_FIELD(protocol, protocol, (unsigned)value <= DARWIN_PTHREAD_PRIO_PROTECT)
MUTEX_FIELD(prioceiling, ceiling, is_ceiling(value))
MUTEX_FIELD(policy_np, policy,
            value == DARWIN_PTHREAD_MUTEX_POLICY_FAIRSHARE_NP ||
                value == DARWIN_PTHREAD_MUTEX_POLICY_FIRSTFIT_NP)
