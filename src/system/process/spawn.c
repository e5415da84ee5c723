// posix_spawn. The host's will not do: only after the file actions can we tell what a path names.
#include "system/process/spawn.h"

#include "macho/format.h"
#include "system/core/errors.h"
#include "system/process/exec.h"
#include "system/process/process.h"
#include "system/signals/signals.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DISABLE_ASLR = 0x100, // private to xnu
    // These two ask for another address space layout, which a program cannot rely on.
    LAYOUT_HINTS = DARWIN__POSIX_SPAWN_RESLIDE | DISABLE_ASLR,
    KNOWN_FLAGS = DARWIN_POSIX_SPAWN_RESETIDS | DARWIN_POSIX_SPAWN_SETPGROUP |
                  DARWIN_POSIX_SPAWN_SETSIGDEF | DARWIN_POSIX_SPAWN_SETSIGMASK |
                  DARWIN_POSIX_SPAWN_SETEXEC | DARWIN_POSIX_SPAWN_START_SUSPENDED |
                  DARWIN_POSIX_SPAWN_SETSID | DARWIN_POSIX_SPAWN_CLOEXEC_DEFAULT | LAYOUT_HINTS,
    ANY_CPU_TYPE = -1,
    CHILD_STACK_SIZE = 256 * 1024,
};

struct spawn {
    struct router router;
    const char *path;
    char *const *argv, *const *envp;
    const struct file_actions *actions;
    struct spawn_attributes attributes;
    int report; // a pipe to the parent, or -1
    int error;  // Darwin's
};

static bool wants(const struct spawn *spawn, int flag) { return spawn->attributes.flags & flag; }

static void apply_preferences(const int *cpu_types, struct router *router) {
    if (!cpu_types[0])
        return;
    const unsigned all = (1U << PROCESSOR_COUNT) - 1;
    router->refused = all;
    for (int i = 0; i < SPAWN_PREFERENCES && cpu_types[i]; i++) {
        if (cpu_types[i] == ANY_CPU_TYPE) {
            router->refused = 0;
        } else if (cpu_types[i] == CPU_TYPE_X86_64 || cpu_types[i] == CPU_TYPE_ARM64) {
            enum processor processor =
                cpu_types[i] == CPU_TYPE_ARM64 ? PROCESSOR_ARM64 : PROCESSOR_X86_64;
            if (router->refused == all)
                router->preferred = processor;
            router->refused &= ~(1U << processor);
        }
    }
}

static void mark_all_close_on_exec() {
    if (close_range(0, ~0U, CLOSE_RANGE_CLOEXEC) != 0) // before Linux 5.11
        for (int descriptor = getdtablesize() - 1; descriptor >= 0; descriptor--)
            fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

// The host's setresuid would try to reach the parent's threads.
static bool reset_ids() {
    return syscall(SYS_setresgid, -1, getgid(), -1) == 0 &&
           syscall(SYS_setresuid, -1, getuid(), -1) == 0;
}

static int start_program(const char *path, char *const *argv, char *const *envp,
                         const void *context) {
    const struct spawn *spawn = context;
    if (wants(spawn, DARWIN_POSIX_SPAWN_START_SUSPENDED)) {
        close(spawn->report);
        kill(getpid(), SIGSTOP);
    }
    execve(path, argv, envp);
    return errno;
}

// Returns only if it fails.
static int become_program(const struct spawn *spawn) {
    if (wants(spawn, DARWIN_POSIX_SPAWN_CLOEXEC_DEFAULT))
        mark_all_close_on_exec();
    int error = spawn->actions ? perform_file_actions(spawn->actions) : 0;
    if (error)
        return error;
    if ((wants(spawn, DARWIN_POSIX_SPAWN_SETPGROUP) && setpgid(0, spawn->attributes.group) != 0) ||
        (wants(spawn, DARWIN_POSIX_SPAWN_SETSID) && setsid() < 0) ||
        (wants(spawn, DARWIN_POSIX_SPAWN_RESETIDS) && !reset_ids()))
        return errno_to_darwin(errno);
    return route_error_to_darwin(
        route_program(&spawn->router, spawn->path, spawn->argv, spawn->envp));
}

static int run_child(void *argument) {
    struct spawn *spawn = argument;
    signals_prepare_spawn(spawn->attributes.defaults, spawn->attributes.mask);
    spawn->error = become_program(spawn);
    if (spawn->report >= 0)
        (void)!write(spawn->report, &spawn->error, sizeof spawn->error);
    _exit(127);
}

// The child has no exit signal until its exec gives it SIGCHLD, so that, as on Darwin, the program
// never hears of one that failed.
static pid_t start_sharing_memory(struct spawn *spawn) {
    char *stack = mmap(nullptr, CHILD_STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED)
        return -1;
    pid_t pid = clone(run_child, stack + CHILD_STACK_SIZE, CLONE_VM | CLONE_VFORK, spawn);
    munmap(stack, CHILD_STACK_SIZE);
    return pid;
}

// Moves the child's end of the pipe out of the way of the file actions.
static bool open_report(const struct file_actions *actions, int ends[2]) {
    int highest = STDERR_FILENO, first[2];
    for (size_t i = 0; actions && i < actions->count; i++)
        highest = MAX(highest, MAX(actions->items[i].descriptor, actions->items[i].target));
    if (pipe2(first, O_CLOEXEC) != 0)
        return false;
    ends[0] = first[0];
    ends[1] = fcntl(first[1], F_DUPFD_CLOEXEC, highest + 1);
    close(first[1]);
    if (ends[1] < 0) {
        close(ends[0]);
        errno = errno == EINVAL ? EBADF : errno;
    }
    return ends[1] >= 0;
}

// For a child that is to stop before its exec, and for qemu, whose children share no memory.
static pid_t start_with_copy(struct spawn *spawn) {
    int ends[2];
    if (!open_report(spawn->actions, ends))
        return -1;
    spawn->report = ends[1];
    pid_t pid = _Fork();
    if (pid == 0) {
        close(ends[0]);
        run_child(spawn);
    }
    close(ends[1]);
    (void)!TEMP_FAILURE_RETRY(read(ends[0], &spawn->error, sizeof spawn->error));
    close(ends[0]);
    if (pid > 0 && wants(spawn, DARWIN_POSIX_SPAWN_START_SUSPENDED))
        waitid(P_PID, pid, &(siginfo_t){}, WSTOPPED | WEXITED | WNOWAIT);
    return pid;
}

static int start_child(struct spawn *spawn, pid_t *child) {
    bool needs_copy = is_emulated() || wants(spawn, DARWIN_POSIX_SPAWN_START_SUSPENDED);
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    pid_t pid = needs_copy ? start_with_copy(spawn) : start_sharing_memory(spawn);
    if (pid < 0)
        spawn->error = errno_to_darwin(errno);
    else if (spawn->error)
        waitpid(pid, nullptr, __WALL);
    else if (child)
        *child = pid;
    pthread_sigmask(SIG_SETMASK, &old, nullptr);
    return spawn->error;
}

static int replace_self(const char *path, char *const *argv, char *const *envp,
                        const void *context) {
    const struct spawn *spawn = context;
    struct darwin_sigaction actions[DARWIN_NSIG];
    darwin_sigset_t mask = signals_mask();
    for (int number = 1; number < DARWIN_NSIG; number++)
        if (spawn->attributes.defaults & signal_bit(number))
            darwin_sigaction(number, &(struct darwin_sigaction){DARWIN_SIG_DFL}, &actions[number]);
    signals_set_mask(spawn->attributes.mask);

    darwin_sigset_t prepared = signals_prepare_exec();
    int error = start_program(path, argv, envp, spawn);
    signals_cancel_exec(prepared);

    for (int number = 1; number < DARWIN_NSIG; number++)
        if (spawn->attributes.defaults & signal_bit(number))
            darwin_sigaction(number, &actions[number], nullptr);
    signals_set_mask(mask);
    return error;
}

static int spawn_with(struct router router, pid_t *pid, const char *path,
                      struct file_actions *const *actions,
                      struct spawn_attributes *const *attributes, char *const *argv,
                      char *const *envp) {
    struct spawn spawn = {router, path, argv, envp, actions ? *actions : nullptr, .report = -1};
    if (attributes && *attributes)
        spawn.attributes = **attributes;
    if (wants(&spawn, ~KNOWN_FLAGS))
        return DARWIN_EINVAL;
    if (!wants(&spawn, DARWIN_POSIX_SPAWN_SETSIGDEF))
        spawn.attributes.defaults = 0;
    if (!wants(&spawn, DARWIN_POSIX_SPAWN_SETSIGMASK))
        spawn.attributes.mask = signals_mask();
    apply_preferences(spawn.attributes.cpu_types, &spawn.router);

    bool replaces = wants(&spawn, DARWIN_POSIX_SPAWN_SETEXEC);
    spawn.router.start = replaces ? replace_self : start_program;
    spawn.router.context = &spawn;
    int saved_errno = errno;
    int error = replaces ? become_program(&spawn) : start_child(&spawn, pid);
    errno = saved_errno;
    return error;
}

int darwin_posix_spawn(pid_t *pid, const char *path, struct file_actions *const *actions,
                       struct spawn_attributes *const *attributes, char *const *argv,
                       char *const *envp) {
    return spawn_with(darwin_router(false, nullptr), pid, path, actions, attributes, argv, envp);
}

int darwin_posix_spawnp(pid_t *pid, const char *name, struct file_actions *const *actions,
                        struct spawn_attributes *const *attributes, char *const *argv,
                        char *const *envp) {
    return spawn_with(darwin_router(true, darwin_getenv("PATH")), pid, name, actions, attributes,
                      argv, envp);
}
