// Mutexes, condition variables and read-write locks.
#include <concurrency.h>
#include <sys/mman.h>

enum { THREADS = 4, TURNS = 300 };

static void *try_lock(void *mutex) { return (void *)(long)pthread_mutex_trylock(mutex); }
static void *unlock(void *mutex) { return (void *)(long)pthread_mutex_unlock(mutex); }

static void test_mutex_kinds() {
    pthread_mutex_t zeros = {}, plain = PTHREAD_MUTEX_INITIALIZER;
    CHECK_EQUAL(pthread_mutex_lock(&zeros), EINVAL);
    CHECK_EQUAL(pthread_mutex_lock(&plain), 0);
    CHECK_EQUAL(pthread_mutex_trylock(&plain), EBUSY);
    CHECK_EQUAL(pthread_mutex_destroy(&plain), EBUSY);
    CHECK_EQUAL(pthread_mutex_unlock(&plain), 0);
    CHECK_EQUAL(pthread_mutex_destroy(&plain), 0);
    CHECK_EQUAL(pthread_mutex_lock(&plain), EINVAL);

    pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
    CHECK_EQUAL(pthread_mutex_unlock(&checked), EPERM);
    CHECK_EQUAL(pthread_mutex_lock(&checked), 0);
    CHECK_EQUAL(pthread_mutex_lock(&checked), EDEADLK);
    CHECK_EQUAL(finish(start(unlock, &checked)), EPERM);

    pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
    CHECK(pthread_mutex_lock(&recursive) == 0 && pthread_mutex_trylock(&recursive) == 0);
    CHECK_EQUAL(pthread_mutex_unlock(&recursive), 0);
    CHECK_EQUAL(finish(start(try_lock, &recursive)), EBUSY);
    CHECK_EQUAL(pthread_mutex_unlock(&recursive), 0);
    CHECK_EQUAL(pthread_mutex_unlock(&recursive), EPERM);

    pthread_mutexattr_t attributes;
    int value;
    pthread_mutexattr_init(&attributes);
    CHECK_EQUAL(pthread_mutexattr_settype(&attributes, 3), EINVAL);
    CHECK_EQUAL(pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK), 0);
    CHECK(pthread_mutexattr_gettype(&attributes, &value) == 0 && value == PTHREAD_MUTEX_ERRORCHECK);
    CHECK_EQUAL(pthread_mutex_init(&plain, &attributes), 0);
    CHECK_EQUAL(pthread_mutex_unlock(&plain), EPERM);
}

static struct table {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_rwlock_t rwlock;
    int players, turn, left, right;
} *table;

// Half the waits have a timeout so short that it races with the broadcast.
static void *take_turns(void *player) {
    for (int i = 0; i < TURNS; i++) {
        CHECK_EQUAL(pthread_mutex_lock(&table->mutex), 0);
        while (table->turn % table->players != (long)player) {
            struct timespec moment = {0, 20000};
            int error =
                i % 2 ? pthread_cond_wait(&table->changed, &table->mutex)
                      : pthread_cond_timedwait_relative_np(&table->changed, &table->mutex, &moment);
            CHECK(error == 0 || error == ETIMEDOUT);
        }
        table->turn++;
        pthread_cond_broadcast(&table->changed);
        pthread_mutex_unlock(&table->mutex);

        CHECK_EQUAL(pthread_rwlock_wrlock(&table->rwlock), 0);
        table->left++;
        table->right++;
        pthread_rwlock_unlock(&table->rwlock);
        CHECK_EQUAL(pthread_rwlock_rdlock(&table->rwlock), 0);
        CHECK_EQUAL(table->left, table->right);
        pthread_rwlock_unlock(&table->rwlock);
    }
    return nullptr;
}

static void test_between_threads() {
    static struct table own = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                               PTHREAD_RWLOCK_INITIALIZER, THREADS};
    table = &own;
    run_together(THREADS, take_turns);
    CHECK(own.turn == THREADS * TURNS && own.left == own.turn);
}

static void play_second() { take_turns((void *)1); }

static void test_between_processes() {
    table = mmap(nullptr, sizeof *table, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    table->players = 2;
    pthread_mutexattr_t mutex;
    pthread_condattr_t condition;
    pthread_rwlockattr_t rwlock;
    pthread_mutexattr_init(&mutex);
    pthread_condattr_init(&condition);
    pthread_rwlockattr_init(&rwlock);
    pthread_mutexattr_setpshared(&mutex, PTHREAD_PROCESS_SHARED);
    pthread_condattr_setpshared(&condition, PTHREAD_PROCESS_SHARED);
    pthread_rwlockattr_setpshared(&rwlock, PTHREAD_PROCESS_SHARED);
    CHECK_EQUAL(pthread_mutex_init(&table->mutex, &mutex), 0);
    CHECK_EQUAL(pthread_cond_init(&table->changed, &condition), 0);
    CHECK_EQUAL(pthread_rwlock_init(&table->rwlock, &rwlock), 0);
    pid_t child = start_child(play_second);
    take_turns(nullptr);
    CHECK_EQUAL(finish_child(child), 0);
    CHECK_EQUAL(table->left, 2 * TURNS);
}

static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static int waiting;

static void *wait_once(void *unused) {
    pthread_mutex_lock(&mutex);
    waiting++;
    CHECK_EQUAL(pthread_cond_wait(&condition, &mutex), 0);
    CHECK_EQUAL(pthread_mutex_unlock(&mutex), 0);
    return nullptr;
}

static void test_condition_rules() {
    CHECK_EQUAL(pthread_cond_wait(&condition, &mutex), EPERM);
    pthread_mutex_lock(&mutex);
    CHECK_EQUAL(pthread_cond_timedwait(&condition, &mutex, &(struct timespec){1, 0}), ETIMEDOUT);
    CHECK_EQUAL(pthread_cond_timedwait(&condition, &mutex, &(struct timespec){1, -1}), EINVAL);

    pthread_t first = start(wait_once, nullptr), second = start(wait_once, nullptr);
    while (waiting < 2) {
        pthread_mutex_unlock(&mutex);
        sched_yield();
        pthread_mutex_lock(&mutex);
    }
    pthread_mutex_unlock(&mutex);
    CHECK_EQUAL(pthread_cond_destroy(&condition), EBUSY);
    CHECK_EQUAL(pthread_cond_signal_thread_np(&condition, second), 0);
    finish(second);
    pthread_cond_signal(&condition);
    CHECK_EQUAL(pthread_cond_destroy(&condition), 0);
    memset(&condition, 0xff, sizeof condition); // the woken thread no longer needs it
    finish(first);
}

static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;

static void release_in_child() {
    CHECK_EQUAL(pthread_rwlock_unlock(&rwlock), 0);
    CHECK_EQUAL(pthread_rwlock_trywrlock(&rwlock), 0);
}

static void test_rwlock_rules() {
    CHECK(pthread_rwlock_rdlock(&rwlock) == 0 && pthread_rwlock_tryrdlock(&rwlock) == 0);
    CHECK_EQUAL(pthread_rwlock_trywrlock(&rwlock), EBUSY);
    CHECK_EQUAL(pthread_rwlock_destroy(&rwlock), EBUSY);
    CHECK(pthread_rwlock_unlock(&rwlock) == 0 && pthread_rwlock_unlock(&rwlock) == 0);
    CHECK_EQUAL(pthread_rwlock_wrlock(&rwlock), 0);
    CHECK_EQUAL(pthread_rwlock_wrlock(&rwlock), EDEADLK);
    CHECK_EQUAL(outcome_of(release_in_child), 0);
    CHECK(pthread_rwlock_unlock(&rwlock) == 0 && pthread_rwlock_destroy(&rwlock) == 0);
    CHECK_EQUAL(pthread_rwlock_rdlock(&rwlock), EINVAL);
}

int main() {
    test_between_processes(); // first, while each process has one thread
    test_rwlock_rules();
    test_mutex_kinds();
    test_between_threads();
    test_condition_rules();
}
