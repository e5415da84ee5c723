#include "loader/inspect.h"

#include "loader/context.h"
#include "loader/graph.h"
#include "loader/search.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"

#include <unistd.h>

static bool open_and_identify(struct image_file *file, const char *path) {
    struct macho_error error;
    int problem = image_file_open(file, path);
    if (problem)
        return fail("%s", describe_open_error(problem));
    if (image_file_identify(file, &error))
        return true;
    fail("%s", image_file_is_macho(file) ? error.text : "not a Mach-O file");
    image_file_close(file);
    return false;
}

bool choose_inspected_processor(const char *arch_name, const char *path) {
    struct macho_arch host = host_processor();
    context.processor = host;
    if (arch_name) {
        struct macho_arch named;
        if (!macho_arch_named(arch_name, &named) ||
            (named.type != CPU_TYPE_X86_64 && named.type != CPU_TYPE_ARM64))
            return fail("the architecture must be x86_64, x86_64h or arm64");
        context.processor = named;
        return true;
    }
    struct image_file file;
    if (!path)
        return true;
    if (!open_and_identify(&file, path))
        return false;
    const struct macho_arch choices[] = {host, macho_arm64, macho_x86_64h};
    for (size_t i = sizeof choices / sizeof *choices; i--;)
        if (macho_best_slice(&file.contents, choices[i], &(struct macho_error){}))
            context.processor = choices[i];
    image_file_close(&file);
    return true;
}

bool inspect_file(const char *path) {
    struct image_file file;
    struct macho_error error;
    if (!open_and_identify(&file, path))
        return false;
    if (image_file_parse(&file, &error)) {
        decide_restrictions(&file);
        context.platform = file.macho.platform.id;
        if (read_settings(environ, &file))
            context.program = image_add_file(&file);
    } else {
        fail("%s", error.text);
    }
    image_file_close(&file);
    return context.program;
}

bool inspect_system_library(const char *install_name) {
    struct cached_copy copy;
    find_cached_system_library(install_name, &copy);
    if (!copy.record)
        return fail("it is not in the shared cache");
    context.platform = PLATFORM_MACOS;
    return (context.program = image_add_cached(&copy, install_name));
}

bool inspect_dependents() {
    return scan_versioned_paths() && load_inserted_libraries() && load_launch_dependents();
}

void forget_inspected() {
    for (size_t i = 0; i < images.count; i++)
        image_retire(images.items[i]);
    destroy_dying_images(0);
    forget_versioned_paths();
    forget_settings();
    context = (struct context){.processor = context.processor};
}
