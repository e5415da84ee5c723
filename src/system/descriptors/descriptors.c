// Closing and duplicating, which have to keep a descriptor's marks true.
#include "system/descriptors/descriptors.h"

#include "system/core/errors.h"
#include "system/kqueue/kqueue.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

_Atomic unsigned char descriptor_marks[DESCRIPTOR_LIMIT];

void descriptor_set_mark(int descriptor, unsigned marks, bool on) {
    if ((unsigned)descriptor >= DESCRIPTOR_LIMIT)
        return;
    if (on)
        descriptor_marks[descriptor] |= marks;
    else if (descriptor_has(descriptor, marks))
        descriptor_marks[descriptor] &= ~marks;
}

void descriptor_will_close(int descriptor) {
    if (descriptor_has(descriptor, DESCRIPTOR_WATCHED))
        kqueue_forget_watched(descriptor);
    if (descriptor_has(descriptor, DESCRIPTOR_KQUEUE))
        kqueue_will_close(descriptor);
    descriptor_set_mark(descriptor, ~DESCRIPTOR_HIDDEN, false);
}

int darwin_close_nocancel(int descriptor) {
    descriptor_will_close(descriptor);
    return darwin_result(syscall(SYS_close, descriptor_visible(descriptor)));
}

int darwin_close(int descriptor) {
    pthread_testcancel();
    return darwin_close_nocancel(descriptor);
}

// Passes on the host's result of duplicating `original`.
static int finish_copy(int original, int copy) {
    if (copy < 0)
        return darwin_fail_from_host();
    if (descriptor_has(original, DESCRIPTOR_KQUEUE) && !kqueue_did_duplicate(original, copy)) {
        darwin_close_nocancel(copy);
        return darwin_fail(DARWIN_ENOMEM);
    }
    descriptor_set_mark(copy, DESCRIPTOR_NO_SIGPIPE,
                        descriptor_has(original, DESCRIPTOR_NO_SIGPIPE));
    return copy;
}

int descriptor_duplicate(int descriptor, int minimum, bool close_on_exec) {
    int command = close_on_exec ? F_DUPFD_CLOEXEC : F_DUPFD;
    if (descriptor_has(minimum, DESCRIPTOR_HIDDEN) && !descriptor_move_hidden(minimum))
        return darwin_fail_from_host();
    return finish_copy(descriptor, fcntl(descriptor_visible(descriptor), command, minimum));
}

int darwin_dup(int descriptor) {
    return finish_copy(descriptor, dup(descriptor_visible(descriptor)));
}

int darwin_dup2(int descriptor, int target) {
    descriptor = descriptor_visible(descriptor);
    if (descriptor == target)
        return darwin_result(dup2(descriptor, target));
    if (descriptor_has(target, ~0u)) {
        // A call that is going to fail must leave the target as it is.
        if (fcntl(descriptor, F_GETFD) < 0)
            return darwin_fail_from_host();
        if (descriptor_has(target, DESCRIPTOR_HIDDEN) && !descriptor_move_hidden(target))
            return darwin_fail_from_host();
        descriptor_will_close(target);
    }
    return finish_copy(descriptor, dup2(descriptor, target));
}

int darwin_pipe(int ends[2]) { return darwin_result(pipe(ends)); }

int darwin_getdtablesize(void) {
    int size = getdtablesize();
    return size > 0 && size < DESCRIPTOR_LIMIT ? size : DESCRIPTOR_LIMIT;
}

// Linux has no flag for a pipe, so the signal is blocked, and taken back if the write raised it.
static ssize_t write_discarding_sigpipe(int descriptor, const struct iovec *parts, int count) {
    sigset_t sigpipe, previous, pending;
    sigemptyset(&sigpipe);
    sigaddset(&sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe, &previous);
    sigpending(&pending);
    ssize_t written = writev(descriptor, parts, count);
    int error = errno;
    if (!sigismember(&pending, SIGPIPE))
        sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    errno = error;
    return written;
}

ssize_t descriptor_write_without_sigpipe(int descriptor, const struct iovec *parts, int count) {
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = count};
    ssize_t written = sendmsg(descriptor, &message, MSG_NOSIGNAL);
    if (written < 0 && errno == ENOTSOCK)
        return write_discarding_sigpipe(descriptor, parts, count);
    return written;
}
