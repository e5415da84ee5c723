// The program's fork handlers are kept apart from the host's, which are libSystem's own: the
// program's must run outside ours, whichever was registered first.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/process/locks.h"
#include "system/process/process.h"
#include "system/signals/signals.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef void fork_handler();

struct fork_handlers {
    fork_handler *prepare, *parent, *child;
    struct fork_handlers *older, *newer;
};

static struct fork_handlers *oldest, *newest;

int darwin_pthread_atfork(fork_handler *prepare, fork_handler *parent, fork_handler *child) {
    struct fork_handlers *added = malloc(sizeof *added);
    if (!added)
        return DARWIN_ENOMEM;
    process_lock(LOCK_FORK_HANDLERS);
    *added = (struct fork_handlers){prepare, parent, child, .older = newest};
    *(newest ? &newest->newer : &oldest) = added;
    newest = added;
    process_unlock(LOCK_FORK_HANDLERS);
    return 0;
}

static void run_prepare_handlers(const struct fork_handlers *last) {
    for (const struct fork_handlers *set = last; set; set = set->older)
        if (set->prepare)
            set->prepare();
}

static void run_finish_handlers(const struct fork_handlers *last, bool in_child) {
    for (const struct fork_handlers *set = oldest; last; set = set->newer) {
        fork_handler *handler = in_child ? set->child : set->parent;
        if (handler)
            handler();
        if (set == last)
            break;
    }
}

// Since macOS 12 this is a fork that skips the program's handlers.
int darwin_vfork() {
    for (int lock = 0; lock < PROCESS_LOCK_COUNT; lock++)
        process_lock(lock);
    int pid = darwin_result(fork());
    for (int lock = 0; lock < PROCESS_LOCK_COUNT; lock++)
        process_unlock(lock);
    return pid;
}

int darwin_fork() {
    process_lock(LOCK_FORK_HANDLERS);
    const struct fork_handlers *last = newest; // a handler may add more, for the next fork
    process_unlock(LOCK_FORK_HANDLERS);

    run_prepare_handlers(last);
    int pid = darwin_vfork();
    int error = errno;
    run_finish_handlers(last, pid == 0);
    errno = error;
    return pid;
}

static void silence_standard_descriptors() {
    int null = open("/dev/null", O_RDWR);
    for (int standard = STDIN_FILENO; null >= 0 && standard <= STDERR_FILENO; standard++)
        darwin_dup2(null, standard);
    if (null > STDERR_FILENO)
        close(null);
}

int darwin_daemon(int keeps_folder, int keeps_descriptors) {
    // If the parent leads the session, its exit hangs the terminal up.
    struct darwin_sigaction on_hangup;
    darwin_sigaction(DARWIN_SIGHUP, &(struct darwin_sigaction){DARWIN_SIG_IGN}, &on_hangup);
    int pid = darwin_fork();
    if (pid > 0)
        _exit(0);
    bool detached = pid == 0 && darwin_result(setsid()) >= 0;
    darwin_sigaction(DARWIN_SIGHUP, &on_hangup, nullptr);
    if (!detached)
        return -1;
    if (!keeps_folder)
        (void)!chdir("/");
    if (!keeps_descriptors)
        silence_standard_descriptors();
    return 0;
}
