#include "loader/runtime/program.h"

#include "loader/context.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/support/paths.h"
#include "macho/commands.h"
#include "macho/fixups.h"

#include <unistd.h>

struct launch_vectors launch_vectors;
static struct loader_program program;
static const char *absolute_executable_path;

int darwin_NXArgc;
char **darwin_NXArgv;
const char *darwin___progname;
void (*darwin_no_init_routine)(void); // old crt code calls two such pointers if they are set

const struct loader_program *loader_program(void) { return &program; }

struct dyld_section {
    void *lazy_binder;
    int (*look_up)(const char *name, void **address);
    struct program_vars vars; // from 10.5 on
};

static bool is_writable(const struct macho *macho, const void *address, size_t size) {
    return macho_stays_writable(macho, (uintptr_t)address - macho_slide(macho), size);
}

static void *data_section(const struct macho *macho, const char *name, size_t least_size) {
    const struct section *section = macho_section_named(macho->header, "__DATA", name);
    void *start = section && section->size >= least_size ? macho_at(macho, section->addr) : NULL;
    return start && is_writable(macho, start, least_size) ? start : NULL;
}

static const struct program_vars *own_vars(const struct macho *macho) {
    if (macho->entry_kind != ENTRY_THREAD)
        return NULL;
    const struct dyld_section *dyld = data_section(macho, "__dyld", sizeof *dyld);
    const struct program_vars *vars =
        dyld ? &dyld->vars : data_section(macho, "__program_vars", sizeof *vars);
    return vars && is_writable(macho, vars->argc, sizeof(int)) &&
                   is_writable(macho, vars->argv, 8) && is_writable(macho, vars->environ, 8) &&
                   is_writable(macho, vars->progname, 8)
               ? vars
               : NULL;
}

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
                           : NULL;
    return copy ? copy : program.real_path;
}

void set_up_program(const char *executable_path, void *stack_top, size_t stack_size) {
    program = (struct loader_program){.executable_path = executable_path,
                                      .real_path = context.program->path,
                                      stack_top,
                                      stack_size};
    set_variables(
        (struct program_vars){NULL, &darwin_NXArgc, &darwin_NXArgv, &environ, &darwin___progname},
        executable_path);
    const struct program_vars *own = own_vars(&context.program->macho);
    if (own)
        set_variables(*own, executable_path);
    absolute_executable_path =
        executable_path[0] == '/' ? executable_path : made_absolute(executable_path);
}

static void (*deferred_initializers)(void);

static void run_deferred_initializers(void) {
    void (*run)(void) = deferred_initializers;
    deferred_initializers = NULL;
    if (run)
        run();
}

// The names are the exported ones, with "__dyld" in front unless they start so already.
static int look_up_for_crt(const char *name, void **address) {
    if (strcmp(name, "__dyld_make_delayed_module_initializer_calls") == 0)
        *address = (void *)run_deferred_initializers;
    else if (!(*address = dlsym_from(DARWIN_RTLD_DEFAULT, name, NULL)) &&
             starts_with(name, "__dyld_"))
        *address = dlsym_from(DARWIN_RTLD_DEFAULT, name + strlen("__dyld"), NULL);
    clear_error();
    return *address != NULL;
}

void connect_old_crt(const struct image *image) {
    if (image->macho.fixup_format != FIXUPS_CLASSIC && image->macho.entry_kind != ENTRY_THREAD)
        return;
    struct dyld_section *dyld =
        data_section(&image->macho, "__dyld", offsetof(struct dyld_section, vars));
    if (dyld)
        dyld->look_up = look_up_for_crt;
}

bool defer_initializers_to_crt(void (*run)(void)) {
    const struct macho *macho = &context.program->macho;
    if (macho->entry_kind == ENTRY_THREAD && !own_vars(macho) &&
        data_section(macho, "__dyld", offsetof(struct dyld_section, vars)))
        deferred_initializers = run;
    return deferred_initializers;
}

int *darwin__NSGetArgc(void) { return program.vars.argc; }
char ***darwin__NSGetArgv(void) { return program.vars.argv; }
char ***darwin__NSGetEnviron(void) { return program.vars.environ; }
const char **darwin__NSGetProgname(void) { return program.vars.progname; }
const char *darwin_getprogname(void) { return *program.vars.progname; }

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
