// ptrace, which on Darwin only starts and stops a process, and the kernel's trace points.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/signals/signals.h"

#include <sys/prctl.h>
#include <sys/ptrace.h>

// From sys/ptrace.h.
enum {
    DARWIN_PT_TRACE_ME = 0,
    DARWIN_PT_CONTINUE = 7,
    DARWIN_PT_KILL = 8,
    DARWIN_PT_STEP = 9,
    DARWIN_PT_ATTACH = 10,
    DARWIN_PT_DETACH = 11,
    DARWIN_PT_DENY_ATTACH = 31,
    FROM_WHERE_IT_STOPPED = 1,
};

static const struct translation requests[] = {
    SAME_NAME(PT_TRACE_ME), SAME_NAME(PT_CONTINUE), SAME_NAME(PT_KILL),
    SAME_NAME(PT_STEP),     SAME_NAME(PT_ATTACH),   SAME_NAME(PT_DETACH),
};

int darwin_ptrace(int request, pid_t process, uintptr_t address, int signal) {
    if (request == DARWIN_PT_DENY_ATTACH)
        return darwin_result(prctl(PR_SET_DUMPABLE, 0));
    long host_request = value_to_host(TABLE(requests), request, -1), host_signal = 0;
    if (host_request < 0)
        return darwin_fail(DARWIN_ENOTSUP);
    bool runs_on = request == DARWIN_PT_CONTINUE || request == DARWIN_PT_STEP;
    if (runs_on && address != FROM_WHERE_IT_STOPPED)
        return darwin_fail(DARWIN_ENOTSUP);
    if (signal && (runs_on || request == DARWIN_PT_DETACH)) {
        host_signal = signal_to_host(signal);
        if (host_signal <= 0)
            return darwin_fail(DARWIN_EINVAL);
    }
    return darwin_result(ptrace(host_request, process, nullptr, host_signal));
}

long ignore_trace_point() { return 0; }
