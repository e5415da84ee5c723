// Dispositions, masks and delivery, for every signal.
#include <concurrency.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_int calls;
static siginfo_t last;
static sigset_t mask_inside;

static sigset_t current_mask() {
    sigset_t mask;
    CHECK_EQUAL(pthread_sigmask(SIG_BLOCK, nullptr, &mask), 0);
    return mask;
}

static void set_mask(sigset_t mask) {
    CHECK_EQUAL(pthread_sigmask(SIG_SETMASK, &mask, nullptr), 0);
}

static void record(int number, siginfo_t *info, void *context) {
    CHECK_EQUAL(number, info->si_signo);
    last = *info;
    mask_inside = current_mask();
    errno = EDOM;
    calls++;
}

static void handle(int number, int flags, sigset_t mask) {
    struct sigaction action = {.sa_sigaction = record,
                               .sa_mask = mask,
                               .sa_flags = SA_SIGINFO | flags},
                     read_back;
    CHECK_EQUAL(sigaction(number, &action, nullptr), 0);
    CHECK_EQUAL(sigaction(number, nullptr, &read_back), 0);
    CHECK(memcmp(&action, &read_back, sizeof action) == 0);
    calls = 0;
}

static sigset_t pending() {
    sigset_t set;
    CHECK_EQUAL(sigpending(&set), 0);
    return set;
}

static void test_one_signal(int number) {
    sigset_t own = sigmask(number), extra = sigmask(SIGHUP) | sigmask(SIGSEGV);
    handle(number, 0, extra);
    CHECK_EQUAL(kill(getpid(), number), 0);
    CHECK(calls == 1 && last.si_signo == number && last.si_pid == getpid());
    CHECK_EQUAL(mask_inside, own | extra);
    CHECK_EQUAL(current_mask(), 0);

    handle(number, SA_NODEFER, 0);
    set_mask(own);
    raise(number);
    CHECK(calls == 0 && pending() == own && current_mask() == own);
    set_mask(0);
    CHECK(calls == 1 && pending() == 0 && mask_inside == 0);

    set_mask(own);
    raise(number);
    CHECK_FAILS(sigsuspend(&(sigset_t){}), EINTR);
    CHECK(calls == 2 && current_mask() == own && mask_inside == 0);

    int received;
    kill(getpid(), number);
    CHECK(sigwait(&own, &received) == 0 && received == number && calls == 2);

    raise(number);
    signal(number, SIG_IGN);
    CHECK_EQUAL(pending(), 0);
    set_mask(0);
    raise(number);
    CHECK(signal(number, SIG_DFL) == SIG_IGN && calls == 2);
}

static int chosen;

static void raise_chosen() {
    close(STDERR_FILENO); // qemu announces some deaths
    raise(chosen);
}

static void test_defaults() {
    sigset_t discarded = sigmask(SIGURG) | sigmask(SIGCONT) | sigmask(SIGCHLD) | sigmask(SIGIO) |
                         sigmask(SIGWINCH) | sigmask(SIGINFO);
    sigset_t stopping = sigmask(SIGSTOP) | sigmask(SIGTSTP) | sigmask(SIGTTIN) | sigmask(SIGTTOU);
    for (chosen = 1; chosen < NSIG; chosen++)
        if (!sigismember(&stopping, chosen))
            CHECK_EQUAL(outcome_of(raise_chosen), sigismember(&discarded, chosen) ? 0 : -chosen);
}

static void die_of_usr1() { raise(SIGUSR1); }

static void test_child_info() {
    handle(SIGCHLD, 0, 0);
    pid_t child = start_child(die_of_usr1);
    finish_child(child);
    while (calls == 0)
        sched_yield();
    CHECK(last.si_pid == child && last.si_code == CLD_KILLED && last.si_status == SIGUSR1);
    signal(SIGCHLD, SIG_DFL);
}

static int ends[2];
static void write_byte(int number) { write(ends[1], "x", 1); }

static void test_flags() {
    handle(SIGUSR1, SA_RESETHAND, 0);
    errno = 0;
    raise(SIGUSR1);
    CHECK(errno == 0 && calls == 1 && signal(SIGUSR1, SIG_DFL) == SIG_DFL);

    char byte;
    pipe(ends);
    signal(SIGALRM, write_byte);
    ualarm(2000, 0);
    CHECK_EQUAL(read(ends[0], &byte, 1), 1);
    handle(SIGALRM, 0, 0);
    ualarm(2000, 2000);
    CHECK_FAILS(read(ends[0], &byte, 1), EINTR);
    CHECK_FAILS(pause(), EINTR);
    ualarm(0, 0);
}

static pthread_t sleeper;

static void *sleep_for_ever(void *unused) {
    for (;;)
        pause();
}

static void take_library_locks(int number) {
    pthread_kill(sleeper, 0); // NOLINT(bugprone-signal-handler): POSIX lists it as safe
    signal(SIGUSR1, SIG_DFL);
    calls++;
}

// The handler takes the very locks that the interrupted code is likely to hold.
static void test_handler_in_library_lock() {
    char name[8];
    set_mask(sigmask(SIGALRM));
    sleeper = start(sleep_for_ever, nullptr);
    set_mask(0);
    calls = 0;
    signal(SIGALRM, take_library_locks);
    ualarm(300, 300);
    while (calls < 200) {
        pthread_getname_np(pthread_self(), name, sizeof name);
        sigaction(SIGUSR2, nullptr, &(struct sigaction){});
    }
    ualarm(0, 0);
    CHECK_EQUAL(current_mask(), 0);
}

static void *wait_for_usr2(void *unused) {
    CHECK_EQUAL(current_mask(), sigmask(SIGUSR2) | sigmask(SIGBUS));
    int received;
    CHECK_EQUAL(sigwait(&(sigset_t){sigmask(SIGUSR2)}, &received), 0);
    return (void *)(long)received;
}

static void test_threads() {
    set_mask(sigmask(SIGUSR2) | sigmask(SIGBUS));
    pthread_t thread = start(wait_for_usr2, nullptr);
    set_mask(0);
    CHECK_EQUAL(pthread_kill(thread, NSIG), EINVAL);
    CHECK_EQUAL(pthread_kill(thread, SIGUSR2), 0);
    CHECK_EQUAL(finish(thread), SIGUSR2);
}

static void test_older_interfaces() {
    CHECK(sigblock(sigmask(SIGINT)) == 0 && sigsetmask(0) == sigmask(SIGINT));
    CHECK(sigset(SIGTERM, SIG_HOLD) == SIG_DFL && current_mask() == sigmask(SIGTERM));
    CHECK(sigset(SIGTERM, write_byte) == SIG_HOLD && current_mask() == 0);
    CHECK(sighold(SIGINFO) == 0 && current_mask() == sigmask(SIGINFO) && sigrelse(SIGINFO) == 0);
    struct sigvec vector;
    CHECK(siginterrupt(SIGTERM, 1) == 0 && signal(SIGTERM, write_byte) == write_byte);
    CHECK(sigvec(SIGTERM, nullptr, &vector) == 0 && vector.sv_flags == SV_INTERRUPT);
}

static void test_errors_and_names() {
    sigset_t set = 0;
    CHECK(signal(SIGKILL, SIG_IGN) == SIG_ERR && errno == EINVAL);
    CHECK_FAILS(sigaction(NSIG, nullptr, nullptr), EINVAL);
    CHECK_FAILS(sigprocmask(0, &set, nullptr), EINVAL);
    CHECK_FAILS(kill(getpid(), NSIG), EINVAL);
    CHECK_FAILS((sigaddset)(&set, NSIG), EINVAL);
    CHECK((sigaddset)(&set, SIGUSR2) == 0 && set == 1U << 30);
    CHECK_STRING(strsignal(SIGSEGV), "Segmentation fault: 11");
    CHECK_STRING(strsignal(99), "Unknown signal: 99");
    CHECK_STRING(sys_signame[SIGINFO], "info");
    CHECK_STRING(sys_siglist[SIGUSR2], "User defined signal 2");
}

int main() {
    set_mask(0);
    for (int number = 1; number < NSIG; number++)
        if (number != SIGKILL && number != SIGSTOP)
            test_one_signal(number);
    test_defaults();
    test_child_info();
    test_flags();
    test_handler_in_library_lock();
    test_older_interfaces();
    test_errors_and_names();
    test_threads();
}
