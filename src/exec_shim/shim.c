// A library that mydyld preloads into Linux children, so that they can start Mach-O files. It is
// linked against no C library, and uses whichever one the child has.
#include "system/process/path_search.h"
#include "system/process/preload.h"
#include "system/process/route.h"
#include "system/process/shim_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define INTERPOSER [[gnu::visibility("default")]]

// Not const or static: the compiler must not assume that it holds what is written here.
struct shim_settings settings = {.marker = SHIM_SETTINGS_MARKER};

static char own_path[PATH_MAX];
static uid_t owner;
static typeof(execve) *next_execve;
static typeof(posix_spawn) *next_posix_spawn;

static bool owner_of(const char *path, uid_t *found) {
    struct stat status;
    if (syscall(SYS_newfstatat, AT_FDCWD, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    *found = status.st_uid;
    return true;
}

// dlsym is not safe in the child of a vfork, so this cannot wait for the first exec.
static void find_next_definitions() {
    next_execve = dlsym(RTLD_NEXT, "execve");
    next_posix_spawn = dlsym(RTLD_NEXT, "posix_spawn");
}

[[gnu::constructor]] static void hide() {
    int error = errno;
    find_next_definitions();
    if (environ && remove_exec_shim(environ, own_path))
        owner_of(own_path, &owner);
    errno = error;
}

static const struct loader_command *find_loader(enum processor processor) {
    return &settings.loaders[processor];
}

// ld.so complains of a file that it cannot load, and would trust one that has changed hands.
static bool find_shim(enum processor processor, char path[PATH_MAX]) {
    uid_t present_owner;
    memcpy(path, own_path, PATH_MAX);
    return processor == settings.processor && owner_of(path, &present_owner) &&
           present_owner == owner && access(path, R_OK) == 0;
}

static int start_here(const char *path, char *const *argv, char *const *envp, const void *) {
    next_execve(path, argv, envp);
    return errno;
}

static struct router new_router(bool searches) {
    if (!next_execve) // another library's constructor has run first
        find_next_definitions();
    return (struct router){find_loader,          find_shim,
                           start_here,           .preferred = settings.preferred,
                           .searches = searches, .folders = searches ? getenv("PATH") : nullptr};
}

// A shell takes a file that gives ENOEXEC for a script, unless it sees that it is binary.
static int linux_error(int error) { return error < 0 ? ENOEXEC : error; }

static int exec_vector(bool searches, const char *path, char *const *argv, char *const *envp) {
    struct router router = new_router(searches);
    errno = linux_error(route_program(&router, path, argv, envp));
    return -1;
}

INTERPOSER int execve(const char *path, char *const *argv, char *const *envp) {
    return exec_vector(false, path, argv, envp);
}
INTERPOSER int execvpe(const char *name, char *const *argv, char *const *envp) {
    return exec_vector(true, name, argv, envp);
}
INTERPOSER int execv(const char *path, char *const *argv) {
    return exec_vector(false, path, argv, environ);
}
INTERPOSER int execvp(const char *name, char *const *argv) {
    return exec_vector(true, name, argv, environ);
}

#define LISTED_EXEC(name, searches, envp) \
    INTERPOSER int name(const char *path, const char *first, ...) { \
        struct router router = new_router(searches); \
        va_list rest; \
        va_start(rest, first); \
        errno = linux_error(route_listed_program(&router, path, first, rest, envp)); \
        va_end(rest); \
        return -1; \
    }

LISTED_EXEC(execl, false, (char *const **)&environ)
LISTED_EXEC(execlp, true, (char *const **)&environ)
LISTED_EXEC(execle, false, nullptr)

struct spawn {
    pid_t *pid;
    const posix_spawn_file_actions_t *actions;
    const posix_spawnattr_t *attributes;
};

static int start_child(const char *path, char *const *argv, char *const *envp,
                       const void *context) {
    const struct spawn *spawn = context;
    return next_posix_spawn(spawn->pid, path, spawn->actions, spawn->attributes, argv, envp);
}

static int spawn_file(const struct spawn *spawn, const char *path, char *const *argv,
                      char *const *envp) {
    struct router router = new_router(false);
    router.start = start_child;
    router.context = spawn;
    // A path that leads nowhere from here may do so from a folder that a file action enters.
    if (check_executable(path) != 0)
        return start_child(path, argv, envp, spawn);
    return linux_error(route_program(&router, path, argv, envp));
}

INTERPOSER int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
                           const posix_spawnattr_t *attributes, char *const argv[],
                           char *const envp[]) {
    return spawn_file(&(struct spawn){pid, actions, attributes}, path, argv, envp);
}

INTERPOSER int posix_spawnp(pid_t *pid, const char *name, const posix_spawn_file_actions_t *actions,
                            const posix_spawnattr_t *attributes, char *const argv[],
                            char *const envp[]) {
    char path[PATH_MAX];
    int error = search_path(name, getenv("PATH"), path);
    return error ? error : spawn_file(&(struct spawn){pid, actions, attributes}, path, argv, envp);
}

// system and popen start their shell where we cannot intercept it, with the process's environment.
static void reveal() {
    char path[PATH_MAX], list[PRELOAD_ENTRY_SIZE];
    const char *old = getenv("LD_PRELOAD");
    if (!find_shim(settings.processor, path) || (old && strstr(old, path)))
        return;
    if ((size_t)snprintf(list, sizeof list, "%s%s%s", old ? old : "", old ? ":" : "", path) <
        sizeof list)
        setenv("LD_PRELOAD", list, true);
}

INTERPOSER int system(const char *command) {
    reveal();
    return ((typeof(system) *)dlsym(RTLD_NEXT, "system"))(command);
}

INTERPOSER FILE *popen(const char *command, const char *mode) {
    reveal();
    return ((typeof(popen) *)dlsym(RTLD_NEXT, "popen"))(command, mode);
}
