// The kernel's part of an exec: is this a program, and for which processor?
#include "arch/arch.h"
#include "boot/launch.h"
#include "loader/context.h"
#include "loader/support/memory.h"
#include "loader/support/report.h"
#include "system/process/process.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

void refuse(const struct launch *launch, int status, const char *cause) {
    complain("mydyld", launch->path, cause);
    exit(status);
}

void hand_over(const struct launch *launch, const char *const *loader, const char *arch,
               bool ignore_dylinker) {
    enum { MAX_ADDED_WORDS = 16 };
    const struct options *options = &launch->options;
    const char **words = loader_allocate((options->argc + MAX_ADDED_WORDS) * sizeof *words);
    if (!words)
        halt("out of memory");
    size_t count = 0;
    while (*loader)
        words[count++] = *loader++;
    if (ignore_dylinker)
        words[count++] = "--ignore-dylinker";
    if (arch) {
        words[count++] = "--arch";
        words[count++] = arch;
    }
    const char *program[] = {"--argv0", options->argv[0], "--", launch->path};
    memcpy(words + count, program, sizeof program);
    memcpy(words + count + 4, options->argv + 1, options->argc * sizeof *words);
    execvp(words[0], (char *const *)words);
    fail("cannot start %s: %s", words[0], strerror(errno));
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

[[noreturn]] static void hand_over_to_arm64(const struct launch *launch) {
    const char *advice;
    const char *const *loader = process_loader_words("arm64", &advice);
    if (loader)
        hand_over(launch, loader, launch->options.arch, launch->options.ignore_dylinker);
    fail("it is an arm64 program, and this is the loader for " ARCH_NAME "; %s", advice);
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

static void choose_processor(const struct launch *launch, const struct macho_file *contents) {
    struct macho_arch host = host_processor(), wanted;
    struct macho_error error;
    if (!launch->options.arch)
        wanted = macho_best_slice(contents, host, &error) ? host : macho_arm64;
    else if (!macho_arch_named(launch->options.arch, &wanted))
        refuse(launch, STATUS_USAGE, "--arch takes x86_64, x86_64h or arm64");

    bool present = macho_best_slice(contents, wanted, &error);
    if (present && wanted.type == CPU_TYPE_ARM64 && host.type != CPU_TYPE_ARM64)
        hand_over_to_arm64(launch);
    if (launch->options.arch && !present)
        refuse(launch, STATUS_CANNOT_RUN, error.text);
    if (launch->options.arch && (wanted.type != host.type || wanted.subtype > host.subtype))
        refuse(launch, STATUS_CANNOT_RUN, "this processor cannot run the architecture asked for");
    context.processor = launch->options.arch ? wanted : host;
}

static const char *note_on_architecture(const struct macho_file *contents) {
    for (unsigned i = 0; i < contents->slice_count; i++) {
        struct macho_arch arch = contents->slices[i].arch;
        if (arch.type == CPU_TYPE_ARM64 && arch.subtype == CPU_SUBTYPE_ARM64E)
            return "; arm64e needs pointer authentication, which mydyld does not provide";
        if (arch.type >> 24 == 1)
            return "";
    }
    return "; 32-bit programs are not supported";
}

void open_program(const struct launch *launch, struct image_file *file) {
    int problem = image_file_open(file, launch->path);
    if (problem)
        refuse(launch,
               problem == ENOENT || problem == ENOTDIR ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN,
               describe_open_error(problem));
    struct macho_error error;
    if (!image_file_identify(file, &error))
        refuse(launch, STATUS_CANNOT_RUN,
               image_file_is_macho(file) ? error.text : "not a Mach-O file");
    choose_processor(launch, &file->contents);
    if (!image_file_parse(file, &error)) {
        bool has_slice =
            macho_best_slice(&file->contents, context.processor, &(struct macho_error){});
        fail("%s%s", error.text, has_slice ? "" : note_on_architecture(&file->contents));
        refuse(launch, STATUS_CANNOT_RUN, failure_text());
    }
}
