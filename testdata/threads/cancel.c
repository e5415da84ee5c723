// Cancellation acts at cancellation points, whether it comes before or during the call.
#include <concurrency.h>
#include <signal.h>
#include <stdatomic.h>

static int ends[2], cleanups;
static atomic_bool is_ready, is_cancelled;
static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static pthread_t sleeper;

static void in_read() { read(ends[0], &(char){}, 1); }
static void in_sleep() { sleep(1000); }
static void in_pause() { pause(); }
static void in_join() { pthread_join(sleeper, nullptr); }
static void in_condition() { pthread_cond_wait(&never, &mutex); }
static void in_sigwait() { sigwait(&(sigset_t){sigmask(SIGUSR2)}, &(int){}); }

static void *sleep_for_ever(void *unused) {
    for (;;)
        pause();
}

// Cancellation points do not act again in a handler.
static void clean_up(void *unused) {
    CHECK_EQUAL(usleep(1), 0);
    CHECK_EQUAL(pthread_mutex_unlock(&mutex), 0);
    cleanups++;
}

static void *repeat(void *call) {
    pthread_mutex_lock(&mutex);
    pthread_cleanup_push(clean_up, nullptr);
    for (is_ready = true;;)
        ((void (*)())call)();
    pthread_cleanup_pop(0);
}

static void *put_off(void *progress) {
    int old;
    CHECK(pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &old) == 0 &&
          old == PTHREAD_CANCEL_ENABLE);
    is_ready = true;
    while (!is_cancelled)
        CHECK_EQUAL(usleep(1000), 0);
    CHECK_EQUAL(usleep(5000), 0);
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, nullptr);
    FILE *null = fopen("/dev/null", "w"); // stdio has no cancellation points
    CHECK(fputs("text", null) >= 0 && fclose(null) == 0);
    *(int *)progress = 1;
    pthread_testcancel();
    *(int *)progress = 2;
    return nullptr;
}

int main() {
    pipe(ends);
    sleeper = start(sleep_for_ever, nullptr);
    void (*calls[])() = {pthread_testcancel, in_read,   in_sleep, in_pause, in_join,
                         in_condition,       in_sigwait};
    for (int i = 0; i < 14; i++) {
        pthread_t thread = start(repeat, calls[i / 2]);
        if (i % 2)
            usleep(5000);
        CHECK_EQUAL(pthread_cancel(thread), 0);
        CHECK(finish(thread) == PTHREAD_CANCELED);
        CHECK_EQUAL(cleanups, i + 1);
    }

    int progress = 0;
    is_ready = false;
    pthread_t thread = start(put_off, &progress);
    while (!is_ready)
        sched_yield();
    pthread_cancel(thread);
    is_cancelled = true;
    CHECK(finish(thread) == PTHREAD_CANCELED);
    CHECK_EQUAL(progress, 1);
    CHECK_EQUAL(pthread_cancel(thread), ESRCH);
    CHECK_EQUAL(pthread_setcanceltype(5, nullptr), EINVAL);
}
