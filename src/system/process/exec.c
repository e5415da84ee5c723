// The exec family.
#include "system/process/exec.h"

#include "arch/arch.h"
#include "system/core/errors.h"
#include "system/process/environment.h"
#include "system/process/preload.h"
#include "system/process/process.h"
#include "system/process/shim_file.h"
#include "system/signals/signals.h"

#include <unistd.h>

void process_hide_exec_shim(char **environment) { remove_exec_shim(environment, nullptr); }

static int replace_process(const char *path, char *const *argv, char *const *envp, const void *) {
    darwin_sigset_t mask = signals_prepare_exec();
    execve(path, argv, envp);
    int error = errno;
    signals_cancel_exec(mask);
    return error;
}

struct router darwin_router(bool searches, const char *folders) {
    return (struct router){loader_command,
                           provide_exec_shim,
                           replace_process,
                           .preferred = own_processor(),
                           .splits_script_lines = true,
                           .searches = searches,
                           .folders = folders};
}

int route_error_to_darwin(int error) {
    if (error == ERROR_BAD_MACH_O)
        return DARWIN_EBADMACHO;
    return error == ERROR_BAD_PROCESSOR ? DARWIN_EBADARCH : errno_to_darwin(error);
}

static int exec_vector(struct router router, const char *path, char *const *argv,
                       char *const *envp) {
    return darwin_fail(route_error_to_darwin(route_program(&router, path, argv, envp)));
}

int darwin_execve(const char *path, char *const *argv, char *const *envp) {
    return exec_vector(darwin_router(false, nullptr), path, argv, envp);
}

int darwin_execv(const char *path, char *const *argv) {
    return darwin_execve(path, argv, program_environment());
}

int darwin_execvP(const char *name, const char *folders, char *const *argv) {
    return exec_vector(darwin_router(true, folders), name, argv, program_environment());
}

int darwin_execvp(const char *name, char *const *argv) {
    return darwin_execvP(name, darwin_getenv("PATH"), argv);
}

static int exec_list(struct router router, const char *path, const char *first, darwin_va_list list,
                     bool lists_environment) {
    char *const *envp = program_environment();
    struct darwin_arguments rest = darwin_arguments_of(list);
    int error =
        route_listed_program(&router, path, first, rest.host, lists_environment ? nullptr : &envp);
    return darwin_fail(route_error_to_darwin(error));
}

int darwin_vexecl(const char *path, const char *first, darwin_va_list rest) {
    return exec_list(darwin_router(false, nullptr), path, first, rest, false);
}

int darwin_vexecle(const char *path, const char *first, darwin_va_list rest) {
    return exec_list(darwin_router(false, nullptr), path, first, rest, true);
}

int darwin_vexeclp(const char *name, const char *first, darwin_va_list rest) {
    return exec_list(darwin_router(true, darwin_getenv("PATH")), name, first, rest, false);
}
