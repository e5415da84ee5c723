// What XNU and dyld ask of the file that is launched. mydyld itself overlooks several of these.
#include "loader/graph.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"
#include "tools/info/check/findings.h"
#include "tools/info/text.h"

#include <stdlib.h>

static const struct finding run_bit = {SEVERITY_ERROR, "not-executable", "chmod +x the file"};
static const struct finding fat64 = {SEVERITY_ERROR, "fat64",
                                     "join the slices again with lipo -create, without -fat64"};
static const struct finding dylinker = {SEVERITY_ERROR, "dylinker",
                                        "run mydyld-set-dylinker /usr/lib/dyld on the file"};
static const struct finding page_zero = {SEVERITY_ERROR, "page-zero",
                                         "link without -pagezero_size"};
static const struct finding protection = {SEVERITY_ERROR, "protection", "link without -segprot"};
static const struct finding dyld_rule = {
    SEVERITY_ERROR, "dyld-rule",
    "link it again for macOS with a current linker, and without the option or edit that caused "
    "this; many such rules apply only from a certain SDK version on"};
static const struct finding simulator = {SEVERITY_ERROR, "platform", "build it for macOS"};
static const struct finding newer_system = {
    SEVERITY_WARNING, "newer-macos", "lower -mmacos-version-min, if it is meant for older Macs"};
static const struct finding environment = {
    SEVERITY_WARNING, "environment", "unset the variable, to check what a user's Mac would do"};

static void check_file(const struct image *program) {
    struct image_file file;
    if (image_file_open(&file, program->path))
        return;
    if (!(file.mode & (S_IXUSR | S_IXGRP | S_IXOTH)))
        report(program, run_bit, "nobody has permission to run it");
    if (image_file_identify(&file, &(struct macho_error){}) && file.contents.fat64)
        report(program, fat64, "it has a 64-bit fat header, which the kernel does not read");
    image_file_close(&file);
}

static void check_page_zero(const struct image *program) {
    bool is_arm64 = program->macho.header->cputype == CPU_TYPE_ARM64;
    uint64_t needed = is_arm64 ? UINT64_C(4) << 30 : 4096, size = 0;
    FOR_EACH_SEGMENT (segment, &program->macho)
        if (!segment->vmaddr && !segment_is_mapped(segment) && segment->vmsize > size)
            size = segment->vmsize;
    if (size < needed)
        report(program, page_zero, "its __PAGEZERO has %llu bytes, and the kernel needs %s",
               (unsigned long long)size, is_arm64 ? "4 GiB" : "4 KiB");
}

static void check_for_kernel(const struct image *program) {
    const struct macho *macho = &program->macho;
    check_file(program);
    check_page_zero(program);
    const char *path = macho_string(macho, macho->dylinker);
    if (path && strcmp(path, DYLD_PATH) != 0)
        report(program, dylinker, "its dynamic linker is %s, and the kernel allows only Apple's",
               path);
    if (!(macho_segment_containing(macho, macho->preferred_address)->initprot & VM_PROT_EXECUTE))
        report(program, protection, "the segment that holds its header is not executable");
    if (path && macho->header->cputype == CPU_TYPE_ARM64 && !(macho->header->flags & MH_DYLDLINK))
        report(program, dyld_rule, "without MH_DYLDLINK, the kernel takes it for a static program");
}

static void check_environment(const struct image *image) {
    static const char *const variables[] = {
        "DYLD_LIBRARY_PATH",           "DYLD_FRAMEWORK_PATH",
        "DYLD_FALLBACK_LIBRARY_PATH",  "DYLD_FALLBACK_FRAMEWORK_PATH",
        "DYLD_VERSIONED_LIBRARY_PATH", "DYLD_VERSIONED_FRAMEWORK_PATH",
        "DYLD_INSERT_LIBRARIES",       "DYLD_IMAGE_SUFFIX",
        "DYLD_FORCE_FLAT_NAMESPACE",   "DYLD_ROOT_PATH"};
    for (size_t i = 0; !context.ignores_path_variables && i < COUNT_OF(variables); i++)
        if (getenv(variables[i]))
            report(image, environment, "%s is set here, and has a say in what is found",
                   variables[i]);
}

void check_main_file() {
    const struct image *image = context.program;
    struct macho_platform platform = image->macho.platform;
    struct macho_error error;
    if (!checking_a_program()) {
        if (!macho_check_policy(&image->macho, &error))
            report(image, dyld_rule, "%s", error.text);
    } else if (platform_is_simulator(platform.id)) {
        report(image, simulator, "it is built for %s", macho_platform_name(platform.id));
    } else if (!check_program(&image->macho)) {
        report(image, dyld_rule, "%s", failure_text());
    }
    if (checking_a_program())
        check_for_kernel(image);
    if (platform.id == PLATFORM_MACOS && platform.min_os > SYSTEM_VERSION)
        report(image, newer_system, "it needs macOS %s, and these checks are for macOS %s",
               version_text(platform.min_os).text, version_text(SYSTEM_VERSION).text);
    check_environment(image);
}
