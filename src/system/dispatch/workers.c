// The threads behind the global queues, and the main thread's service of the main queue.
#include "system/core/errors.h"
#include "system/dispatch/clock.h"
#include "system/dispatch/queue.h"
#include "system/signals/signals.h"
#include "system/threads/threads.h"

// Nothing tells us that a worker has blocked, so a pool grows whenever work finds none idle.
struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct work_list ready;
    int ready_count, workers, available; // a worker is available unless it is in the program's code
};

// Darwin's limits. Serial queues have threads of their own, so that a full pool cannot stall them.
enum { SHARED, OVERCOMMITTED, POOL_COUNT };
static const int worker_limits[POOL_COUNT] = {64, 512};
static struct pool pools[POOL_COUNT], main_pool;

constexpr uint64_t IDLE_LIFETIME = UINT64_C(5) * NANOSECONDS_PER_SECOND;

static struct work *await_work(struct pool *pool, uint64_t deadline) {
    while (!pool->ready.first && wait_until(&pool->has_work, &pool->lock, deadline))
        continue;
    return take_work(&pool->ready);
}

// Finishing a piece of work often readies the next. The worker takes that itself, waking no other.
static thread_local struct work **follow_up;

static struct work *run_and_follow_up(struct pool *pool, struct work *work) {
    struct work *next = nullptr;
    run_work(work);
    follow_up = pool == &pools[OVERCOMMITTED] ? &next : nullptr;
    finish_work(work);
    follow_up = nullptr;
    return next;
}

static void *work_for(void *context) {
    struct pool *pool = context;
    darwin_sigset_t faults =
        signal_bit(DARWIN_SIGILL) | signal_bit(DARWIN_SIGTRAP) | signal_bit(DARWIN_SIGEMT) |
        signal_bit(DARWIN_SIGFPE) | signal_bit(DARWIN_SIGBUS) | signal_bit(DARWIN_SIGSEGV) |
        signal_bit(DARWIN_SIGSYS) | signal_bit(DARWIN_SIGPIPE) | signal_bit(DARWIN_SIGABRT);
    signals_set_mask(~faults);
    darwin_pthread_detach(darwin_pthread_self());
    pthread_mutex_lock(&pool->lock);
    for (struct work *work; (work = await_work(pool, current_deadline() + IDLE_LIFETIME));) {
        pool->ready_count--;
        pool->available--;
        pthread_mutex_unlock(&pool->lock);
        while (work)
            work = run_and_follow_up(pool, work);
        pthread_mutex_lock(&pool->lock);
        pool->available++;
    }
    pool->available--;
    pool->workers--;
    pthread_mutex_unlock(&pool->lock);
    return nullptr;
}

static void forget_workers() {
    for (int kind = 0; kind < POOL_COUNT; kind++)
        pools[kind] = (struct pool){};
}

static void watch_for_fork() { pthread_atfork(nullptr, nullptr, forget_workers); }

static void add_worker(struct pool *pool) {
    struct thread *thread;
    if (darwin_pthread_create(&thread, nullptr, work_for, pool) == 0) {
        pool->workers++;
        pool->available++;
    } else if (pool->workers == 0) {
        stop_program("dispatch: cannot start a worker thread");
    }
}

void run_on_worker(struct work *work) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_fork);
    if (work->overcommits && follow_up && !*follow_up) {
        *follow_up = work;
        return;
    }
    int kind = work->overcommits ? OVERCOMMITTED : SHARED;
    struct pool *pool = &pools[kind];
    pthread_mutex_lock(&pool->lock);
    append_work(&pool->ready, work);
    if (++pool->ready_count > pool->available && pool->workers < worker_limits[kind])
        add_worker(pool);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->has_work);
}

void (*dispatch_main_queue_has_work)();

void run_on_main_thread(struct work *work) {
    pthread_mutex_lock(&main_pool.lock);
    append_work(&main_pool.ready, work);
    pthread_mutex_unlock(&main_pool.lock);
    pthread_cond_signal(&main_pool.has_work);
    if (dispatch_main_queue_has_work)
        dispatch_main_queue_has_work();
}

bool dispatch_serve_main_queue(uint64_t deadline) {
    pthread_mutex_lock(&main_pool.lock);
    struct work *work = await_work(&main_pool, deadline);
    pthread_mutex_unlock(&main_pool.lock);
    if (!work)
        return false;
    run_work(work);
    finish_work(work);
    return true;
}

[[noreturn]] void darwin_dispatch_main() {
    if (!darwin_pthread_main_np())
        dispatch_misused("dispatch_main() must be called on the main thread");
    while (true)
        dispatch_serve_main_queue(FOREVER);
}
