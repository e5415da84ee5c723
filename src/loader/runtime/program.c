#include "loader/runtime/program.h"

#include "loader/context.h"
#include "loader/runtime/old_crt.h"
#include "loader/support/paths.h"

#include <unistd.h>

struct launch_vectors launch_vectors;
static struct loader_program program;
static const char *absolute_executable_path;

int darwin_NXArgc;
char **darwin_NXArgv;
const char *darwin___progname;
void (*darwin_no_init_routine)(); // old crt code calls two such pointers if they are set

const struct loader_program *loader_program() { return &program; }

static void set_variables(struct program_vars vars, const char *executable_path) {
    *vars.argc = launch_vectors.argc;
    *vars.argv = launch_vectors.argv;
    *vars.environ = launch_vectors.envp;
    *vars.progname = path_leaf(executable_path);
    program.vars = vars;
    program.vars.header = context.program->macho.header;
}

// Now, since the program may change directory before it asks.
LARGE_FRAME static const char *made_absolute(const char *path) {
    char absolute[PATH_MAX];
    const char *copy = path_make_absolute(absolute, path + (starts_with(path, "./") ? 2 : 0))
                           ? loader_copy_string(absolute)
                           : nullptr;
    return copy ? copy : program.real_path;
}

void set_up_program(const char *executable_path, void *stack_top, size_t stack_size) {
    program = (struct loader_program){.executable_path = executable_path,
                                      .real_path = context.program->path,
                                      stack_top,
                                      stack_size};
    set_variables((struct program_vars){nullptr, &darwin_NXArgc, &darwin_NXArgv, &environ,
                                        &darwin___progname},
                  executable_path);
    const struct program_vars *own = own_program_vars(&context.program->macho);
    if (own)
        set_variables(*own, executable_path);
    absolute_executable_path =
        executable_path[0] == '/' ? executable_path : made_absolute(executable_path);
}

int *darwin__NSGetArgc() { return program.vars.argc; }
char ***darwin__NSGetArgv() { return program.vars.argv; }
char ***darwin__NSGetEnviron() { return program.vars.environ; }
const char **darwin__NSGetProgname() { return program.vars.progname; }
const char *darwin_getprogname() { return *program.vars.progname; }

// The old name is not freed: the program may still hold it.
void darwin_setprogname(const char *name) {
    const char *copy = loader_copy_string(path_leaf(name));
    *program.vars.progname = copy ? copy : path_leaf(name);
}

int darwin__NSGetExecutablePath(char *buffer, uint32_t *size) {
    uint32_t needed = (uint32_t)strlen(absolute_executable_path) + 1;
    if (*size < needed) {
        *size = needed;
        return -1;
    }
    memcpy(buffer, absolute_executable_path, needed);
    return 0;
}
