// Writing without SIGPIPE, which Darwin lets a program ask for on any descriptor.
#include "system/descriptors/descriptors.h"

#include <errno.h>
#include <sys/socket.h>

static sigset_t only_sigpipe() {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

void sigpipe_guard_begin(struct sigpipe_guard *guard) {
    sigset_t sigpipe = only_sigpipe(), pending;
    pthread_sigmask(SIG_BLOCK, &sigpipe, &guard->previous_mask);
    sigpending(&pending);
    guard->was_pending = sigismember(&pending, SIGPIPE);
}

void sigpipe_guard_end(const struct sigpipe_guard *guard) {
    int error = errno;
    sigset_t sigpipe = only_sigpipe();
    if (!guard->was_pending)
        sigtimedwait(&sigpipe, nullptr, &(struct timespec){});
    pthread_sigmask(SIG_SETMASK, &guard->previous_mask, nullptr);
    errno = error;
}

ssize_t descriptor_write_without_sigpipe(int descriptor, const struct iovec *parts, int count) {
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = count};
    ssize_t written = sendmsg(descriptor, &message, MSG_NOSIGNAL);
    if (written >= 0 || errno != ENOTSOCK)
        return written;
    struct sigpipe_guard guard;
    sigpipe_guard_begin(&guard);
    written = writev(descriptor, parts, count);
    sigpipe_guard_end(&guard);
    return written;
}
