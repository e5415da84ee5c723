// qemu has no ptrace.
// arches: x86_64
#include "check.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// The SDK lacks sys/ptrace.h.
enum { PT_TRACE_ME = 0, PT_CONTINUE = 7, PT_THUPDATE = 13, PT_DENY_ATTACH = 31 };
int ptrace(int request, pid_t process, char *address, int data);

int main() {
    pid_t child = fork();
    if (child == 0) {
        CHECK_EQUAL(ptrace(PT_TRACE_ME, 0, nullptr, 0), 0);
        raise(SIGUSR1);
        _exit(1);
    }
    int status;
    CHECK(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
    CHECK_EQUAL(WSTOPSIG(status), SIGUSR1);
    CHECK_FAILS(ptrace(PT_THUPDATE, child, nullptr, 0), ENOTSUP);
    CHECK_EQUAL(ptrace(PT_CONTINUE, child, (char *)1, SIGUSR2), 0);
    CHECK(waitpid(child, &status, 0) == child && WTERMSIG(status) == SIGUSR2);
    CHECK_FAILS(ptrace(PT_CONTINUE, child, (char *)1, 0), ESRCH);
    CHECK_EQUAL(ptrace(PT_DENY_ATTACH, 0, nullptr, 0), 0);
}
