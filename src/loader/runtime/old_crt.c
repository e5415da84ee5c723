#include "loader/runtime/old_crt.h"

#include "loader/context.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/support/paths.h"
#include "macho/commands.h"
#include "macho/fixups.h"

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
    void *start = section && section->size >= least_size ? macho_at(macho, section->addr) : nullptr;
    return start && is_writable(macho, start, least_size) ? start : nullptr;
}

const struct program_vars *own_program_vars(const struct macho *macho) {
    if (macho->entry_kind != ENTRY_THREAD)
        return nullptr;
    const struct dyld_section *dyld = data_section(macho, "__dyld", sizeof *dyld);
    const struct program_vars *vars =
        dyld ? &dyld->vars : data_section(macho, "__program_vars", sizeof *vars);
    return vars && is_writable(macho, vars->argc, sizeof(int)) &&
                   is_writable(macho, vars->argv, 8) && is_writable(macho, vars->environ, 8) &&
                   is_writable(macho, vars->progname, 8)
               ? vars
               : nullptr;
}

static void (*deferred_initializers)();

static void run_deferred_initializers() {
    void (*run)() = deferred_initializers;
    deferred_initializers = nullptr;
    if (run)
        run();
}

// The names are the exported ones, with "__dyld" in front unless they start so already.
static int look_up_for_crt(const char *name, void **address) {
    if (strcmp(name, "__dyld_make_delayed_module_initializer_calls") == 0)
        *address = (void *)run_deferred_initializers;
    else if (!(*address = dlsym_from(DARWIN_RTLD_DEFAULT, name, nullptr)) &&
             starts_with(name, "__dyld_"))
        *address = dlsym_from(DARWIN_RTLD_DEFAULT, name + strlen("__dyld"), nullptr);
    clear_error();
    return *address != nullptr;
}

void connect_old_crt(const struct image *image) {
    if (image->macho.fixup_format != FIXUPS_CLASSIC && image->macho.entry_kind != ENTRY_THREAD)
        return;
    struct dyld_section *dyld =
        data_section(&image->macho, "__dyld", offsetof(struct dyld_section, vars));
    if (dyld)
        dyld->look_up = look_up_for_crt;
}

bool defer_initializers_to_crt(void (*run)()) {
    const struct macho *macho = &context.program->macho;
    if (macho->entry_kind == ENTRY_THREAD && !own_program_vars(macho) &&
        data_section(macho, "__dyld", offsetof(struct dyld_section, vars)))
        deferred_initializers = run;
    return deferred_initializers;
}
