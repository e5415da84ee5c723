// Read-write locks are the host's. As on Darwin, a waiting writer holds back new readers.
#include "system/threads/attribute_fields.h"
#include "system/threads/thread.h"

enum { READY = 0x52574C4B }; // "RWLK"

struct rwlock {
    _Atomic long signature;
    futex_word setup_lock;
    _Atomic bool has_writer;
    pthread_rwlock_t host;
};

static_assert(sizeof(struct rwlock) <= sizeof(darwin_pthread_rwlock_t), "fits");

static void set_up(struct rwlock *lock, bool is_shared) {
    pthread_rwlockattr_t host;
    pthread_rwlockattr_init(&host);
    pthread_rwlockattr_setkind_np(&host, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlockattr_setpshared(&host,
                                  is_shared ? PTHREAD_PROCESS_SHARED : PTHREAD_PROCESS_PRIVATE);
    pthread_rwlock_init(&lock->host, &host);
    lock->has_writer = false;
    lock->signature = READY;
}

static bool make_ready(struct rwlock *lock) {
    if (lock->signature == DARWIN__PTHREAD_RWLOCK_SIG_init) {
        futex_lock(&lock->setup_lock, FUTEX_IN_PROCESS);
        if (lock->signature != READY)
            set_up(lock, false);
        futex_unlock(&lock->setup_lock, FUTEX_IN_PROCESS);
    }
    return lock->signature == READY;
}

int darwin_pthread_rwlock_init(struct rwlock *lock, const struct sharing_attributes *attributes) {
    if (attributes && attributes->signature != SHARING_ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    set_up(lock, attributes && attributes->sharing == DARWIN_PTHREAD_PROCESS_SHARED);
    return 0;
}

static int apply(struct rwlock *lock, int (*operation)(pthread_rwlock_t *)) {
    if (!make_ready(lock))
        return DARWIN_EINVAL;
    int error = operation(&lock->host);
    return error ? errno_to_darwin(error) : 0;
}

static int lock_for_writing(struct rwlock *lock, int (*operation)(pthread_rwlock_t *)) {
    int error = apply(lock, operation);
    if (!error)
        atomic_store_explicit(&lock->has_writer, true, memory_order_relaxed);
    return error;
}

int darwin_pthread_rwlock_rdlock(struct rwlock *lock) { return apply(lock, pthread_rwlock_rdlock); }

int darwin_pthread_rwlock_tryrdlock(struct rwlock *lock) {
    return apply(lock, pthread_rwlock_tryrdlock);
}

int darwin_pthread_rwlock_wrlock(struct rwlock *lock) {
    return lock_for_writing(lock, pthread_rwlock_wrlock);
}

int darwin_pthread_rwlock_trywrlock(struct rwlock *lock) {
    return lock_for_writing(lock, pthread_rwlock_trywrlock);
}

// glibc takes any caller but the writer for a reader. Darwin lets another thread, or the child of a
// fork, release a write lock.
int darwin_pthread_rwlock_unlock(struct rwlock *lock) {
    if (lock->signature == READY && lock->has_writer) {
        atomic_store_explicit(&lock->has_writer, false, memory_order_relaxed);
        lock->host.__data.__cur_writer = current_thread->host_id;
    }
    return apply(lock, pthread_rwlock_unlock);
}

int darwin_pthread_rwlock_destroy(struct rwlock *lock) {
    int error = apply(lock, pthread_rwlock_trywrlock);
    if (!error)
        lock->signature = 0;
    return error;
}
