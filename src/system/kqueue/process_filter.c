// EVFILT_PROC, on a pidfd. Linux tells an ordinary user of a process's exit, but not of its forks,
// execs or signals.
#include "system/kqueue/queue.h"
#include "system/signals/signals.h"

#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr uint32_t EXIT_NOTES = DARWIN_NOTE_EXIT | DARWIN_NOTE_EXITSTATUS | DARWIN_NOTE_EXIT_DETAIL;

// PIDFD_GET_INFO, which from Linux 6.15 has the status of a process that has been waited for.
struct host_process_info {
    uint64_t mask, cgroup;
    uint32_t ids[11];
    int32_t status;
};
#define HOST_GET_PROCESS_INFO _IOWR(0xff, 11, struct host_process_info)
enum { HOST_INFO_HAS_STATUS = 1 << 3 };

// False unless it is our child. The program can still wait for it.
static bool peek_at_child(pid_t process, siginfo_t *info) {
    info->si_pid = 0;
    return waitid(P_PID, process, info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static bool find_host_status(const struct knote *knote, int *status) {
    siginfo_t child;
    if (peek_at_child(knote->registered.ident, &child) && child.si_pid) {
        *status = child.si_code == CLD_EXITED ? W_EXITCODE(child.si_status, 0) : child.si_status;
        *status |= child.si_code == CLD_DUMPED ? WCOREFLAG : 0;
        return true;
    }
    struct host_process_info info = {.mask = HOST_INFO_HAS_STATUS};
    if (ioctl(knote->process.number, HOST_GET_PROCESS_INFO, &info) != 0)
        return false;
    *status = info.status;
    return info.mask & HOST_INFO_HAS_STATUS;
}

static int touch(struct kqueue *, struct knote *knote, const kevent_record *change) {
    if (change->fflags & ~EXIT_NOTES)
        return DARWIN_ENOTSUP;
    knote->registered.fflags = change->fflags;
    return 0;
}

static void detach(struct kqueue *, struct knote *knote) {
    descriptor_close_hidden(&knote->process);
}

// Darwin gives ESRCH for a zombie, but a child there is so slow to start that its parent is nearly
// always in time, and some hang if they are not. Here it often is not, so the exit is reported.
static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    int error = touch(queue, knote, change);
    if (error)
        return error;
    if (change->ident == 0 || change->ident > INT32_MAX)
        return DARWIN_ESRCH;
    error = queue_adopt(queue, &knote->process, syscall(SYS_pidfd_open, change->ident, 0),
                        EPOLLONESHOT, knote_token(knote));
    if (error)
        return error == DARWIN_EINVAL || error == DARWIN_ENOENT ? DARWIN_ESRCH : error; // a thread
    siginfo_t child;
    if (change->fflags & DARWIN_NOTE_EXITSTATUS && !peek_at_child(change->ident, &child)) {
        detach(queue, knote);
        return DARWIN_EACCES;
    }
    knote->registered.flags |= DARWIN_EV_CLEAR;
    return 0;
}

static bool collect(struct kqueue *, struct knote *knote, [[maybe_unused]] uint32_t host_events,
                    kevent_record *event) {
    event->flags |= DARWIN_EV_EOF | DARWIN_EV_ONESHOT;
    event->fflags = knote->registered.fflags;
    int status;
    if (!(event->fflags & DARWIN_NOTE_EXITSTATUS) || !find_host_status(knote, &status))
        event->fflags &= ~DARWIN_NOTE_EXITSTATUS;
    else if (WIFSIGNALED(status))
        event->data = (status & WCOREFLAG) | signal_to_darwin(WTERMSIG(status));
    else
        event->data = status;
    return event->fflags & DARWIN_NOTE_EXIT;
}

const struct filter process_filter = {attach, touch, detach, collect};
