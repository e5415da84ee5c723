// The launch sequence. Read it from the bottom: `_main` has a call for each step.
#include "boot/launch.h"

#include "arch/arch.h"
#include "loader/context.h"
#include "loader/graph.h"
#include "loader/interpose.h"
#include "loader/runtime/debugger/debugger.h"
#include "loader/runtime/link.h"
#include "loader/runtime/locks.h"
#include "loader/runtime/old_crt.h"
#include "loader/runtime/program.h"
#include "loader/runtime/snapshot.h"
#include "loader/runtime/statistics.h"
#include "loader/search.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"
#include "loader/timing.h"
#include "mydyld/system.h"
#include "system/memory/malloc.h"

#include <errno.h>
#include <unistd.h>

static const struct loader_services services = {
    arch_export_address,          system_adapt_code, system_forget_code, darwin___cxa_atexit,
    darwin___cxa_finalize_ranges,
};

static image_list launch_images;
static uintptr_t *initial_stack;
static const struct image *dylinker; // null unless the program brings its own

static void must(bool succeeded) {
    if (!succeeded)
        halt("%s", failure_text());
}

static void set_context(const struct launch *launch, struct image_file *program) {
    context.services = &services;
    if (getpagesize() > DARWIN_PAGE_SIZE)
        refuse(launch, STATUS_CANNOT_RUN, "this host's pages are larger than the program's");
    open_program(launch, program);
    decide_restrictions(program);
    if (context.restricted)
        prune_environment(launch->environment);
}

static void read_environment(const struct launch *launch, const struct image_file *program) {
    if (!read_settings(launch->environment, program))
        refuse(launch, STATUS_CANNOT_RUN, failure_text());
    for (int i = 0; tracing(TRACE_OPTS) && i < launch->options.argc; i++)
        log_plain("opt[%d] = \"%s\"", i, launch->options.argv[i]);
    for (char **variable = launch->environment; tracing(TRACE_ENV) && *variable; variable++)
        log_line("%s", *variable);
    timing.enabled =
        tracing(TRACE_STATISTICS) || tracing(TRACE_STATISTICS_DETAILS) || settings.timeline_file;
    timing.launch_start = timing.enabled ? nanoseconds_now() : 0;
}

static void instantiate_program(struct launch *launch, struct image_file *program) {
    if (!load_program(program))
        refuse(launch, STATUS_CANNOT_RUN, failure_text());
    uint64_t file[] = {program->identity.device, program->identity.inode};
    add_apple_numbers(launch, "executable_file", file, 2);
    image_file_close(program);
    dylinker = load_named_dylinker(launch);
    initial_stack = build_main_stack(launch);
}

// A static program, or a dynamic linker that the program brings, is entered as the kernel would
// enter it: with nothing loaded and nothing bound.
static void enter_unlinked_if_needed(const struct launch *launch) {
    if (!dylinker && !macho_is_static(&context.program->macho))
        return;
    must(adapt_code(context.program) && (!dylinker || adapt_code(dylinker)));
    must(activate_launch_images(&launch_images) && publish_added_images(&launch_images));
    set_up_program(launch->path, launch->stack_top, launch->stack_size);
    system_initialize();
    show_new_images_to_debugger();
    const struct image *entered = dylinker ? dylinker : context.program;
    arch_enter(image_base(entered) + entered->macho.entry_offset, initial_stack + !dylinker);
}

static void rebase_and_bind(const struct launch *launch) {
    must(collect_interposers());
    bool linked = link_images(0, false);
    if (context.program_is_malformed)
        refuse(launch, STATUS_CANNOT_RUN, failure_text());
    must(linked);
    must(activate_launch_images(&launch_images) && publish_added_images(&launch_images));
    context.launch_image_count = images.count;
}

static void initialize_libsystem(const struct launch *launch) {
    set_up_program(launch->path, launch->stack_top, launch->stack_size);
    make_locks_safe_over_fork();
    system_initialize();
    if (interposer_count)
        memory_adopt_interposers();
}

// The inserted libraries come first in the list, and the program after them.
static void initialize_images() {
    lock_loading();
    errno = 0;
    run_initializers(&launch_images, launch_images.items, program_position() + 1);
    report_launch_timing();
    unlock_loading();
}

[[noreturn]] static void enter_program() {
    typedef int main_function(int argc, char **argv, char **envp, char **apple);
    const struct macho *program = &context.program->macho;
    uintptr_t entry = (uintptr_t)program->header + program->entry_offset;
    errno = 0;
    if (program->entry_kind == ENTRY_THREAD)
        arch_enter(entry, initial_stack + 1); // its own crt code expects argc there
    int status = ((main_function *)entry)(launch_vectors.argc, launch_vectors.argv,
                                          launch_vectors.envp, launch_vectors.apple);
    ((void (*)(int))loader_interposed((void *)darwin_exit))(status);
    unreachable();
}

[[noreturn]] static void run_program(void *launch) {
    initialize_libsystem(launch);
    if (!defer_initializers_to_crt(initialize_images))
        initialize_images();
    enter_program();
}

void _main(struct launch *launch) {
    struct image_file program;
    set_context(launch, &program);
    read_environment(launch, &program);
    map_shared_cache(&program);
    instantiate_program(launch, &program);
    enter_unlinked_if_needed(launch);
    must(scan_versioned_paths());
    must(load_inserted_libraries());
    must(load_launch_dependents());
    rebase_and_bind(launch);
    arch_call_on_stack(initial_stack, run_program, launch);
}
