// posix_spawn's file actions and attributes. The child is this program, told what to report.
#include "children.h"

#include <fcntl.h>
#include <mach/machine.h>
#include <signal.h>
#include <sys/stat.h>

static posix_spawn_file_actions_t actions;
static posix_spawnattr_t attributes;
static char *self;

static int report(const char *subject) {
    if (strcmp(subject, "descriptors") == 0) {
        for (int descriptor = 0; descriptor < 64; descriptor++)
            if (fcntl(descriptor, F_GETFD) >= 0)
                printf("%d ", descriptor);
    } else if (strcmp(subject, "signals") == 0) {
        sigset_t mask;
        sigprocmask(SIG_BLOCK, nullptr, &mask);
        printf("%x %d%d%d", mask, signal(SIGUSR1, SIG_DFL) == SIG_IGN,
               signal(SIGUSR2, SIG_DFL) == SIG_IGN, signal(SIGSEGV, SIG_DFL) == SIG_IGN);
    } else {
        printf("%d%d", getpgrp() == getpid(), getsid(0) == getpid());
    }
    return 0;
}

static void begin(short flags) {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    CHECK_EQUAL(posix_spawn_file_actions_init(&actions), 0);
    CHECK_EQUAL(posix_spawnattr_init(&attributes), 0);
    CHECK_EQUAL(posix_spawnattr_setflags(&attributes, flags), 0);
    CHECK_EQUAL(
        posix_spawn_file_actions_addopen(&actions, 1, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600),
        0);
}

static int spawn(pid_t *child, const char *path, char *subject) {
    return posix_spawn(child, path, &actions, &attributes, WORDS("child", subject), environ);
}

static const char *output() { return drain(open("out", O_RDONLY)); }

static const char *ask(const char *path, char *subject) {
    pid_t child;
    CHECK_EQUAL(spawn(&child, path, subject), 0);
    CHECK_EQUAL(status_of(child), 0);
    return output();
}

static void check_descriptors() {
    CHECK_EQUAL(dup2(STDERR_FILENO, 20), 20);
    CHECK_EQUAL(fcntl(20, F_DUPFD_CLOEXEC, 21), 21);
    begin(POSIX_SPAWN_CLOEXEC_DEFAULT);
    posix_spawn_file_actions_addinherit_np(&actions, 0);
    posix_spawn_file_actions_addinherit_np(&actions, 21);
    posix_spawn_file_actions_adddup2(&actions, 20, 2);
    posix_spawn_file_actions_adddup2(&actions, 20, 4);
    posix_spawn_file_actions_adddup2(&actions, 20, 5);
    posix_spawn_file_actions_addclose(&actions, 5);
    CHECK_STRING(ask(self, "descriptors"), "0 1 2 4 21 ");
    begin(0);
    const char *open_in_child = ask(self, "descriptors");
    CHECK(strstr(open_in_child, " 20 ") && !strstr(open_in_child, " 21 "));
}

static void check_folders() {
    mkdir("inner", 0700);
    CHECK_EQUAL(symlink(self, "inner/link"), 0);
    begin(POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_addchdir_np(&actions, "inner");
    CHECK_STRING(ask("./link", "group"), "10");
    begin(POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_addfchdir_np(&actions, open("inner", O_RDONLY));
    CHECK_STRING(ask("link", "group"), "11");
}

static void check_signals() {
    signal(SIGUSR1, SIG_IGN);
    signal(SIGUSR2, SIG_IGN);
    sigprocmask(SIG_SETMASK, &(sigset_t){sigmask(SIGURG)}, nullptr);
    begin(0);
    CHECK_STRING(ask(self, "signals"), "8000 110");
    begin(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigdefault(&attributes, &(sigset_t){sigmask(SIGUSR1)});
    posix_spawnattr_setsigmask(&attributes, &(sigset_t){sigmask(SIGCHLD)});
    CHECK_STRING(ask(self, "signals"), "80000 010");

    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETEXEC | POSIX_SPAWN_SETSIGDEF);
    CHECK_EQUAL(IN_CHILD(spawn(nullptr, self, "signals"); abort()), 0);
    CHECK_STRING(output(), "8000 010");
}

static void check_suspended_start() {
    begin(POSIX_SPAWN_START_SUSPENDED);
    pid_t child;
    int status;
    CHECK_EQUAL(spawn(&child, self, "group"), 0);
    CHECK_EQUAL(waitpid(child, &status, WUNTRACED | WNOHANG), child);
    CHECK(WIFSTOPPED(status));
    CHECK_STRING(output(), "");
    kill(child, SIGCONT);
    CHECK_EQUAL(status_of(child), 0);
    CHECK_STRING(output(), "00");
}

static void check_failures() {
    begin(0);
    CHECK_EQUAL(spawn(nullptr, "missing", "group"), ENOENT);
    CHECK_EQUAL(spawn(nullptr, "out", "group"), EACCES);
    size_t taken;
    CHECK_EQUAL(
        posix_spawnattr_setbinpref_np(&attributes, 1, (cpu_type_t[]){CPU_TYPE_POWERPC}, &taken), 0);
    CHECK_EQUAL(taken, 1);
    CHECK_EQUAL(spawn(nullptr, self, "group"), EBADARCH);
    begin(0);
    CHECK_EQUAL(posix_spawn_file_actions_addclose(&actions, -1), EBADF);
    posix_spawn_file_actions_adddup2(&actions, 50, 3);
    CHECK_EQUAL(spawn(nullptr, self, "group"), EBADF);
    CHECK_FAILS(wait(nullptr), ECHILD);
    CHECK_EQUAL(posix_spawnattr_destroy(&attributes), 0);
    CHECK_EQUAL(posix_spawnattr_setflags(&attributes, 0), EINVAL);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return report(argv[1]);
    self = realpath(argv[0], nullptr);
    check_descriptors();
    check_folders();
    check_signals();
    check_suspended_start();
    check_failures();
}
