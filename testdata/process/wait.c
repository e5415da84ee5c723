// Wait statuses, and system.
#include "children.h"

#include <signal.h>
#include <sys/resource.h>

static pid_t start_idle_child() {
    pid_t child = fork();
    if (child == 0)
        _exit(sleep(30));
    return child;
}

static void check_stop_and_continue() {
    pid_t child = start_idle_child();
    int status;
    CHECK_EQUAL(waitpid(child, &status, WNOHANG), 0);
    kill(child, SIGSTOP);
    CHECK_EQUAL(waitpid(child, &status, WUNTRACED), child);
    CHECK(WIFSTOPPED(status) && WSTOPSIG(status) == SIGSTOP);
    kill(child, SIGCONT);
    CHECK_EQUAL(waitpid(child, &status, WCONTINUED), child);
    CHECK(WIFCONTINUED(status));

    siginfo_t info;
    kill(child, SIGUSR2);
    CHECK_EQUAL(waitid(P_PID, child, &info, WEXITED | WNOWAIT), 0);
    CHECK_EQUAL(info.si_signo, SIGCHLD);
    CHECK_EQUAL(info.si_code, CLD_KILLED);
    CHECK_EQUAL(info.si_status, SIGUSR2);
    CHECK_EQUAL(info.si_pid, child);

    struct rusage usage;
    CHECK_EQUAL(wait4(child, &status, 0, &usage), child);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGUSR2);
    CHECK(usage.ru_maxrss > 100000 && usage.ru_maxrss % 1024 == 0);
    CHECK_FAILS(wait(&status), ECHILD);
    CHECK_FAILS(waitid(P_ALL, 0, &info, 0), EINVAL);
}

static void check_system() {
    CHECK(system(nullptr));
    CHECK_EQUAL(system("exit 7"), W_EXITCODE(7, 0));
    CHECK_EQUAL(system("kill -USR1 $$"), SIGUSR1);
    signal(SIGINT, SIG_DFL);
    CHECK_EQUAL(system("kill -INT $PPID; kill -INT $$"), SIGINT);
    CHECK(signal(SIGINT, SIG_IGN) == SIG_DFL);
    CHECK_EQUAL(system("kill -INT $$"), 0);
}

static void check_signal_that_darwin_lacks() {
    pid_t child;
    CHECK_EQUAL(
        posix_spawn(&child, "/bin/sh", nullptr, nullptr, WORDS("sh", "-c", "kill -50 $$"), environ),
        0);
    siginfo_t info;
    CHECK_EQUAL(waitid(P_PID, child, &info, WEXITED | WNOWAIT), 0);
    CHECK_EQUAL(info.si_status, SIGKILL);
    CHECK_EQUAL(status_of(child), SIGKILL);
}

int main() {
    check_signal_that_darwin_lacks();
    check_stop_and_continue();
    check_system();
}
