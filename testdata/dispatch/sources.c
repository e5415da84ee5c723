#include "waiting.h"

#include <mach/mach.h>
#include <signal.h>

static dispatch_semaphore_t done;
static dispatch_queue_t queue;

// The source cancels itself once `handler` returns true.
static dispatch_source_t watch(dispatch_source_type_t type, uintptr_t handle, uintptr_t mask,
                               bool (^handler)(uintptr_t data)) {
    dispatch_source_t source = dispatch_source_create(type, handle, mask, queue);
    dispatch_source_set_registration_handler(source, ^{
        dispatch_semaphore_signal(done);
    });
    dispatch_source_set_event_handler(source, ^{
        if (handler(dispatch_source_get_data(source)))
            dispatch_source_cancel(source);
    });
    dispatch_source_set_cancel_handler(source, ^{
        dispatch_semaphore_signal(done);
    });
    dispatch_resume(source);
    AWAIT(done);
    return source;
}

static void await_end(dispatch_source_t source) {
    AWAIT(done);
    CHECK(dispatch_source_testcancel(source));
    dispatch_release(source);
}

static void data_and_timers() {
    dispatch_source_t source = watch(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, ^bool(uintptr_t data) {
        CHECK_EQUAL(data, 7);
        return true;
    });
    dispatch_suspend(source);
    dispatch_source_merge_data(source, 3);
    dispatch_source_merge_data(source, 4);
    dispatch_resume(source);
    await_end(source);

    __block uintptr_t ticks = 0;
    source = watch(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, ^bool(uintptr_t data) {
        return (ticks += data) >= 5;
    });
    dispatch_source_set_timer(source, DISPATCH_TIME_NOW, NSEC_PER_MSEC, 0);
    await_end(source);

    // An interval of 0 means every nanosecond. Such a timer must still let itself be cancelled.
    source = watch(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, ^bool(uintptr_t data) {
        return true;
    });
    dispatch_source_set_timer(source, DISPATCH_TIME_NOW, 0, 0);
    await_end(source);
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_OR, 1, 0, queue));
}

static void descriptors() {
    static int ends[2];
    pipe(ends);
    __block uintptr_t expected = 3;
    dispatch_source_t reader = watch(DISPATCH_SOURCE_TYPE_READ, ends[0], 0, ^bool(uintptr_t data) {
        CHECK_EQUAL(data, expected--);
        return read(ends[0], (char[1]){}, 1) == 0;
    });
    write(ends[1], "abc", 3);
    close(ends[1]);
    await_end(reader);

    int fd = creat("watched", 0600);
    bool (^on_delete)(uintptr_t) = ^bool(uintptr_t data) {
        return data == DISPATCH_VNODE_DELETE;
    };
    dispatch_source_t deletion =
        watch(DISPATCH_SOURCE_TYPE_VNODE, fd, DISPATCH_VNODE_DELETE, on_delete);
    dispatch_source_t change =
        watch(DISPATCH_SOURCE_TYPE_VNODE, fd, DISPATCH_VNODE_WRITE, ^bool(uintptr_t data) {
            return data == DISPATCH_VNODE_WRITE;
        });
    write(fd, "x", 1);
    await_end(change);
    unlink("watched");
    await_end(deletion);
}

static void processes_and_signals(pid_t child) {
    dispatch_source_t source =
        watch(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, ^bool(uintptr_t data) {
            return data == DISPATCH_PROC_EXIT;
        });
    kill(child, SIGKILL);
    await_end(source);

    signal(SIGUSR1, SIG_IGN);
    source = watch(DISPATCH_SOURCE_TYPE_SIGNAL, SIGUSR1, 0, ^bool(uintptr_t data) {
        return data == 1;
    });
    kill(getpid(), SIGUSR1);
    await_end(source);
}

static void messages() {
    mach_port_t port;
    mach_port_allocate(mach_task_self(), MACH_PORT_RIGHT_RECEIVE, &port);
    dispatch_source_t source =
        watch(DISPATCH_SOURCE_TYPE_MACH_RECV, port, 0, ^bool(uintptr_t data) {
            mach_msg_empty_rcv_t message;
            CHECK_EQUAL(mach_msg(&message.header, MACH_RCV_MSG | MACH_RCV_TIMEOUT, 0,
                                 sizeof message, port, 0, 0),
                        0);
            return message.header.msgh_id == 3;
        });
    for (int id = 1; id <= 3; id++) {
        mach_msg_header_t message = {MACH_MSG_TYPE_MAKE_SEND, sizeof message, port, .msgh_id = id};
        CHECK_EQUAL(mach_msg(&message, MACH_SEND_MSG, sizeof message, 0, 0, 0, 0), 0);
    }
    await_end(source);
}

int main() {
    pid_t child = fork();
    if (child == 0)
        _exit((int)sleep(30));
    done = dispatch_semaphore_create(0);
    queue = dispatch_queue_create("handlers", nullptr);
    processes_and_signals(child);
    data_and_timers();
    descriptors();
    messages();
}
