// Limits, priorities and ids.
#include "children.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <ulimit.h>

static void check_limits() {
    struct rlimit limit;
    CHECK_EQUAL(getrlimit(RLIMIT_CPU, &limit), 0);
    CHECK_EQUAL(limit.rlim_max, RLIM_INFINITY);
    CHECK_EQUAL(setrlimit(RLIMIT_CPU, &limit), 0);
    CHECK_FAILS(getrlimit(RLIM_NLIMITS, &limit), EINVAL);

    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, RLIM_INFINITY}), 0);
    CHECK_EQUAL(sysconf(_SC_OPEN_MAX), 64);
    CHECK_FAILS(dup2(STDERR_FILENO, 64), EBADF);
    CHECK_FAILS(setrlimit(RLIMIT_NOFILE, &(struct rlimit){65, 64}), EINVAL);

    CHECK(ulimit(UL_SETFSIZE, 100000L) >= 0);
    CHECK_EQUAL(getrlimit(RLIMIT_FSIZE, &limit), 0);
    CHECK_EQUAL(limit.rlim_cur, 100000 * 512);

    struct rusage usage;
    CHECK_EQUAL(getrusage(RUSAGE_SELF, &usage), 0);
    CHECK(usage.ru_maxrss > 100000);
    CHECK_FAILS(getrusage(1, &usage), EINVAL);
}

static void *be_nice(void *expected) {
    CHECK_EQUAL(nice(1), *(int *)expected);
    return nullptr;
}

static void check_priorities() {
    int before = getpriority(PRIO_PROCESS, 0), after = before < 19 ? before + 1 : before;
    pthread_t thread;
    pthread_create(&thread, nullptr, be_nice, &after);
    pthread_join(thread, nullptr);
    CHECK_EQUAL(getpriority(PRIO_PROCESS, 0), after);
    CHECK_FAILS(getpriority(9, 0), EINVAL);
    CHECK_FAILS(setpriority(PRIO_PROCESS, INT32_MAX, after), ESRCH);

    CHECK_EQUAL(setpriority(PRIO_DARWIN_THREAD, 0, PRIO_DARWIN_BG), 0);
    CHECK_EQUAL(getpriority(PRIO_DARWIN_THREAD, 0), 1);
    CHECK_EQUAL(setiopolicy_np(IOPOL_TYPE_DISK, IOPOL_SCOPE_THREAD, IOPOL_THROTTLE), 0);
    CHECK_EQUAL(getiopolicy_np(IOPOL_TYPE_DISK, IOPOL_SCOPE_THREAD), IOPOL_THROTTLE);
    CHECK_EQUAL(getiopolicy_np(IOPOL_TYPE_DISK, IOPOL_SCOPE_PROCESS), IOPOL_DEFAULT);
}

static void check_ids() {
    gid_t groups[17] = {};
    CHECK_FAILS(setgroups(17, groups), EINVAL);
    CHECK_EQUAL(getgroups(16, groups), getgroups(0, nullptr));
    CHECK_EQUAL(groups[0], getegid());
    CHECK_EQUAL(seteuid(getuid()), 0);
    CHECK_EQUAL(issetugid(), 0);
    pid_t parent = getpid();
    CHECK_EQUAL(IN_CHILD(CHECK_EQUAL(getppid(), parent); CHECK_EQUAL(setsid(), getpid())), 0);
    CHECK_EQUAL(IN_CHILD(CHECK_EQUAL(setpgrp(), getpid()); CHECK_FAILS(setsid(), EPERM)), 0);
}

int main() {
    check_priorities();
    check_ids();
    check_limits();
}
