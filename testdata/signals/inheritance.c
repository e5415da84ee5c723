// What exec and fork pass on: ignored signals and the mask, including those that libSystem uses.
#include <concurrency.h>
#include <signal.h>

static const sigset_t blocked =
    sigmask(SIGTRAP) | sigmask(SIGSYS) | sigmask(SIGUSR1) | sigmask(SIGINFO);
static const sigset_t ignored = sigmask(SIGFPE) | sigmask(SIGIO) | sigmask(SIGUSR2);
static char *program;

static void do_nothing(int number) {}

static void check_inherited() {
    CHECK_EQUAL(sigblock(0), blocked);
    for (int number = 1; number < NSIG; number++)
        if (number != SIGKILL && number != SIGSTOP)
            CHECK_EQUAL(signal(number, SIG_DFL), sigismember(&ignored, number) ? SIG_IGN : SIG_DFL);
}

static void start_again() {
    sigset_t pending;
    CHECK(sigpending(&pending) == 0 && pending == 0);
    CHECK_FAILS(execl("/nonexistent", "nonexistent", nullptr), ENOENT);
    raise(SIGFPE);
    raise(SIGSEGV);
    CHECK_EQUAL(execl(program, program, "again", nullptr), 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return check_inherited(), 0;
    program = argv[0];
    for (int number = 1; number < NSIG; number++)
        signal(number, sigismember(&ignored, number) ? SIG_IGN : do_nothing);
    signal(SIGINFO, SIG_DFL);
    sigsetmask(blocked);
    raise(SIGSYS);
    raise(SIGUSR1);
    CHECK_EQUAL(outcome_of(start_again), 0);
}
