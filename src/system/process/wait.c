// Waiting for children. Statuses have the same layout as Linux's, but hold Darwin's signals.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/process/abi.h"
#include "system/process/process.h"
#include "system/signals/signals.h"

#include <sys/resource.h>
#include <sys/wait.h>

static const struct translation wait_options[] = {
    SAME_NAME(WNOHANG),    SAME_NAME(WUNTRACED), SAME_NAME(WSTOPPED),
    SAME_NAME(WCONTINUED), SAME_NAME(WEXITED),   SAME_NAME(WNOWAIT),
};

int wait_status_to_darwin(int host) {
    if (WIFCONTINUED(host))
        return W_STOPCODE(DARWIN_SIGCONT);
    if (WIFSTOPPED(host))
        return W_STOPCODE(child_signal_to_darwin(WSTOPSIG(host)));
    return WIFSIGNALED(host) ? child_signal_to_darwin(WTERMSIG(host)) | WCOREDUMP(host) : host;
}

// The structures match, but Darwin counts memory in bytes.
static void usage_to_darwin(struct rusage *usage) { usage->ru_maxrss *= 1024; }

int darwin_getrusage(int who, struct rusage *usage) {
    if (who != RUSAGE_SELF && who != RUSAGE_CHILDREN)
        return darwin_fail(DARWIN_EINVAL);
    if (getrusage(who, usage) != 0)
        return darwin_fail_from_host();
    usage_to_darwin(usage);
    return 0;
}

// Darwin ignores the options that are only for waitid.
pid_t darwin_wait4(pid_t pid, int *status, int options, struct rusage *usage) {
    long host_options;
    if (!flags_to_host(TABLE(wait_options),
                       options & ~(DARWIN_WEXITED | DARWIN_WSTOPPED | DARWIN_WNOWAIT),
                       &host_options))
        return darwin_fail(DARWIN_EINVAL);
    pid_t found = darwin_result(wait4(pid, status, host_options, usage));
    if (found > 0 && status)
        *status = wait_status_to_darwin(*status);
    if (found > 0 && usage)
        usage_to_darwin(usage);
    return found;
}

pid_t darwin_wait3(int *status, int options, struct rusage *usage) {
    return darwin_wait4(-1, status, options, usage);
}
pid_t darwin_waitpid(pid_t pid, int *status, int options) {
    return darwin_wait4(pid, status, options, nullptr);
}
pid_t darwin_wait(int *status) { return darwin_wait4(-1, status, 0, nullptr); }

int darwin_waitid(idtype_t kind, id_t id, struct darwin_siginfo_t *info, int options) {
    long host_options;
    if (kind > P_PGID || !flags_to_host(TABLE(wait_options), options, &host_options))
        return darwin_fail(DARWIN_EINVAL);
    siginfo_t host = {};
    if (waitid(kind, id, &host, host_options) != 0)
        return darwin_fail_from_host();
    if (info && host.si_pid)
        signal_info_to_darwin(&host, info);
    else if (info)
        *info = (struct darwin_siginfo_t){};
    return 0;
}
