#include "concurrency.h"
#include "waiting.h"

#include <Block.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static dispatch_semaphore_t done;
static void signal_done(void *context) { dispatch_semaphore_signal(done); }

static void semaphores_and_time() {
    CHECK(!dispatch_semaphore_create(-1));
    CHECK(dispatch_semaphore_wait(done, DISPATCH_TIME_NOW) != 0);
    CHECK(dispatch_semaphore_wait(done, in_milliseconds(1)) != 0);
    CHECK(dispatch_semaphore_wait(done, dispatch_walltime(nullptr, NSEC_PER_MSEC)) != 0);
    CHECK_EQUAL(dispatch_semaphore_signal(done), 0);
    AWAIT(done);
    CHECK(dispatch_time(DISPATCH_TIME_NOW, INT64_MAX) > in_milliseconds(1 << 30));
    CHECK_EQUAL(dispatch_time(DISPATCH_TIME_FOREVER, -5), DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(dispatch_walltime(&(struct timespec){2, 0}, 5), -2000000005);
}

static void once_and_apply() {
    static dispatch_once_t once;
    static atomic_long runs, sum;
    dispatch_apply(100, DISPATCH_APPLY_AUTO, ^(size_t outer) {
        dispatch_once(&once, ^{
            usleep(2000); // so that others have to wait
            runs++;
        });
        CHECK_EQUAL(runs, 1);
        dispatch_apply(10, GLOBAL_QUEUE, ^(size_t inner) {
            sum += (long)(outer * 10 + inner);
        });
    });
    CHECK(once == ~0L && sum == 999 * 1000 / 2);
}

static void serial_order() {
    dispatch_queue_t queue = dispatch_queue_create("serial", nullptr);
    __block int next = 0;
    for (int i = 0; i < 2000; i++)
        (i % 100 ? dispatch_async : dispatch_sync)(queue, ^{
            CHECK_EQUAL(next++, i);
        });
    dispatch_suspend(queue);
    dispatch_async_f(queue, nullptr, signal_done);
    CHECK(dispatch_semaphore_wait(done, in_milliseconds(10)) != 0);
    dispatch_resume(queue);
    AWAIT(done);
    CHECK_EQUAL(next, 2000);

    dispatch_set_context(queue, &done);
    dispatch_set_finalizer_f(queue, signal_done);
    dispatch_release(queue);
    AWAIT(done);
}

static void barriers() {
    static atomic_int readers, finished;
    dispatch_queue_t queue = dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT);
    dispatch_semaphore_t meeting = dispatch_semaphore_create(0);
    dispatch_async(queue, ^{
        AWAIT(meeting);
    });
    dispatch_async(queue, ^{
        dispatch_semaphore_signal(meeting);
    });
    for (int round = 1; round <= 50; round++) {
        for (int i = 0; i < 8; i++)
            dispatch_async(queue, ^{
                readers++, finished++, readers--;
            });
        dispatch_barrier_async(queue, ^{
            dispatch_assert_queue_barrier(queue);
            CHECK(readers == 0 && finished == round * 8);
        });
    }
    dispatch_sync(queue, ^{
        CHECK_EQUAL(finished, 400);
    });
    dispatch_release(queue);
}

static void targets() {
    static char key;
    dispatch_queue_t bottom = dispatch_queue_create("bottom", nullptr);
    dispatch_queue_t upper[] = {
        dispatch_queue_create_with_target("one", DISPATCH_QUEUE_CONCURRENT, bottom),
        dispatch_queue_create("two", nullptr),
        dispatch_queue_create("three", DISPATCH_QUEUE_SERIAL_INACTIVE)};
    dispatch_queue_set_specific(bottom, &key, "value", signal_done);
    dispatch_set_target_queue(upper[1], bottom);
    dispatch_group_t group = dispatch_group_create();
    __block int unguarded = 0;
    for (int i = 0; i < 900; i++) {
        dispatch_group_async(group, upper[i % 3], ^{
            dispatch_assert_queue(bottom);
            CHECK_STRING(dispatch_get_specific(&key), "value");
            unguarded++;
        });
    }
    CHECK(dispatch_group_wait(group, in_milliseconds(1)) != 0);
    dispatch_group_notify_f(group, GLOBAL_QUEUE, nullptr, signal_done);
    dispatch_set_target_queue(upper[2], bottom);
    dispatch_activate(upper[2]);
    AWAIT(done);
    CHECK(unguarded == 900 && !dispatch_get_specific(&key));
    dispatch_sync(upper[1], ^{
        CHECK_STRING(dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL), "two");
    });
    for (int i = 0; i < 3; i++)
        dispatch_release(upper[i]);
    dispatch_release(bottom);
    AWAIT(done);
    dispatch_release(group);
}

static void blocked_workers_are_replaced() {
    dispatch_semaphore_t gate = dispatch_semaphore_create(0);
    for (int i = 0; i < 20; i++)
        dispatch_async(GLOBAL_QUEUE, ^{
            signal_done(nullptr);
            AWAIT(gate);
        });
    for (int i = 0; i < 20; i++)
        AWAIT(done);
    for (int i = 0; i < 20; i++)
        dispatch_semaphore_signal(gate);
}

static void delays_and_blocks() {
    dispatch_queue_t queue = dispatch_queue_create(
        nullptr, dispatch_queue_attr_make_with_qos_class(nullptr, QOS_CLASS_UTILITY, -1));
    int priority;
    CHECK(dispatch_queue_get_qos_class(queue, &priority) == QOS_CLASS_UTILITY && priority == -1);
    __block int total = 0;
    dispatch_time_t start = in_milliseconds(0);
    for (int i = 0; i < 50; i++) {
        dispatch_time_t when = dispatch_time(start, i * 7 % 50 * 200 * (int64_t)NSEC_PER_USEC);
        dispatch_after(when, queue, ^{
            CHECK(in_milliseconds(0) >= when);
            if (++total == 50)
                signal_done(nullptr);
        });
    }
    AWAIT(done);

    dispatch_block_t block = dispatch_block_create(0, ^{
        total = 0;
    });
    dispatch_block_notify(block, queue, ^{
        signal_done(nullptr);
    });
    dispatch_block_cancel(block);
    dispatch_async(queue, block);
    CHECK(dispatch_block_wait(block, DISPATCH_TIME_FOREVER) == 0 &&
          dispatch_block_testcancel(block));
    AWAIT(done);
    CHECK_EQUAL(total, 50);
    Block_release(block);
}

static void do_nothing(void *) {}
static void wait_on(void *queue) { dispatch_sync_f(queue, nullptr, do_nothing); }

static void expect_deadlock(dispatch_queue_t held, dispatch_queue_t wanted) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        close(STDERR_FILENO);
        alarm(30);
        dispatch_barrier_sync_f(held, wanted, wait_on);
        _exit(0);
    }
    int outcome = finish_child(child);
    CHECK(outcome < 0 && outcome != -SIGALRM);
}

static void deadlock_is_fatal() {
    dispatch_queue_t serial = dispatch_queue_create("serial", nullptr),
                     concurrent = dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT),
                     main_queue = dispatch_get_main_queue();
    expect_deadlock(main_queue, serial); // at once, since the main thread always holds its queue
    expect_deadlock(serial, serial);
    expect_deadlock(serial, main_queue);
    expect_deadlock(serial, dispatch_queue_create_with_target("above", nullptr, serial));
    expect_deadlock(serial, dispatch_queue_create_with_target("above", nullptr, main_queue));
    expect_deadlock(concurrent, dispatch_queue_create_with_target("above", nullptr, concurrent));

    // Nobody owns a global queue, or a concurrent one without a barrier.
    dispatch_barrier_sync_f(GLOBAL_QUEUE, GLOBAL_QUEUE, wait_on);
    dispatch_sync_f(concurrent, concurrent, wait_on);
}

int main() {
    deadlock_is_fatal();
    done = dispatch_semaphore_create(0);
    semaphores_and_time();
    once_and_apply();
    serial_order();
    barriers();
    targets();
    blocked_workers_are_replaced();
    delays_and_blocks();
    dispatch_async(GLOBAL_QUEUE, ^{
        __block bool ran = false;
        dispatch_sync(dispatch_get_main_queue(), ^{
            ran = true;
        });
        CHECK(ran && !pthread_main_np());
        dispatch_async(dispatch_get_main_queue(), ^{
            exit(0);
        });
    });
    dispatch_main();
}
