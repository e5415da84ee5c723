// system: running a command with the shell.
#include "system/core/errors.h"
#include "system/process/environment.h"
#include "system/process/locks.h"
#include "system/process/process.h"
#include "system/process/spawn.h"
#include "system/signals/signals.h"

#include <sys/wait.h>
#include <unistd.h>

static const int keyboard_signals[] = {DARWIN_SIGINT, DARWIN_SIGQUIT};

// Threads that run commands at the same time share one change of the dispositions.
static unsigned running;
static struct darwin_sigaction saved_actions[2];

// Returns those that the program was not ignoring.
static darwin_sigset_t ignore_keyboard() {
    darwin_sigset_t heeded = 0;
    process_lock(LOCK_SHELL_COMMANDS);
    for (int i = 0; i < 2; i++) {
        if (running == 0)
            darwin_sigaction(keyboard_signals[i], &(struct darwin_sigaction){DARWIN_SIG_IGN},
                             &saved_actions[i]);
        if (saved_actions[i].sa_handler_ != DARWIN_SIG_IGN)
            heeded |= signal_bit(keyboard_signals[i]);
    }
    running++;
    process_unlock(LOCK_SHELL_COMMANDS);
    return heeded;
}

static void restore_keyboard() {
    process_lock(LOCK_SHELL_COMMANDS);
    if (--running == 0)
        for (int i = 0; i < 2; i++)
            darwin_sigaction(keyboard_signals[i], &saved_actions[i], nullptr);
    process_unlock(LOCK_SHELL_COMMANDS);
}

static int run_shell(const char *command, struct spawn_attributes *attributes) {
    const char *argv[] = {"sh", "-c", command, nullptr};
    pid_t pid;
    int error = darwin_posix_spawn(&pid, "/bin/sh", nullptr, &attributes, (char **)argv,
                                   program_environment());
    if (error)
        return error == DARWIN_ENOMEM || error == DARWIN_EAGAIN ? darwin_fail(error)
                                                                : W_EXITCODE(127, 0);
    int status;
    return TEMP_FAILURE_RETRY(darwin_waitpid(pid, &status, 0)) < 0 ? -1 : status;
}

int darwin_system(const char *command) {
    if (!command)
        return access("/bin/sh", X_OK) == 0;
    struct spawn_attributes attributes = {
        .flags = DARWIN_POSIX_SPAWN_SETSIGDEF | DARWIN_POSIX_SPAWN_SETSIGMASK,
        .mask = signals_mask(),
        .defaults = ignore_keyboard(),
    };
    signals_set_mask(attributes.mask | signal_bit(DARWIN_SIGCHLD));
    int status = run_shell(command, &attributes);
    restore_keyboard();
    signals_set_mask(attributes.mask);
    return status;
}
