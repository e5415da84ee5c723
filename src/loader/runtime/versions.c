// The calls that ask what an image was built for, and with which libraries.
#include "loader/context.h"
#include "loader/runtime/snapshot.h"
#include "loader/support/paths.h"
#include "macho/commands.h"
#include "mydyld/dyld.h"

// With this platform, `version` is a date that stands for that season's release of each system.
constexpr uint32_t PLATFORM_VERSION_SET = 0xffffffff;

struct build_version {
    uint32_t platform, version;
};

// Zeros if it is no well-formed image.
static struct macho_platform platform_of(const struct mach_header *header) {
    struct macho macho;
    struct macho_error error;
    struct bytes commands = {(const uint8_t *)header, sizeof *header + header->sizeofcmds};
    return macho_parse(commands, UINT64_MAX, &macho, &error) ? macho.platform
                                                             : (struct macho_platform){};
}

uint32_t darwin_dyld_get_sdk_version(const void *header) { return platform_of(header).sdk; }
uint32_t darwin_dyld_get_min_os_version(const void *header) { return platform_of(header).min_os; }
uint32_t darwin_dyld_get_program_sdk_version() { return context.program->macho.platform.sdk; }
uint32_t darwin_dyld_get_active_platform() { return context.platform; }

uint32_t darwin_dyld_get_program_min_os_version() { return context.program->macho.platform.min_os; }

uint32_t darwin_dyld_get_base_platform(uint32_t platform) {
    switch (platform) {
    case PLATFORM_MACCATALYST:
    case PLATFORM_IOSSIMULATOR:
        return PLATFORM_IOS;
    case PLATFORM_TVOSSIMULATOR:
        return PLATFORM_TVOS;
    case PLATFORM_WATCHOSSIMULATOR:
        return PLATFORM_WATCHOS;
    case PLATFORM_VISIONOSSIMULATOR:
        return PLATFORM_VISIONOS;
    default:
        return platform;
    }
}

int darwin_dyld_is_simulator_platform(uint32_t platform) { return platform_is_simulator(platform); }

static int at_least(uint32_t platform, uint32_t version, struct build_version wanted) {
    if (wanted.platform == PLATFORM_VERSION_SET)
        return macho_release_date(platform, version) >> 8 >= wanted.version >> 8;
    return darwin_dyld_get_base_platform(platform) ==
               darwin_dyld_get_base_platform(wanted.platform) &&
           version >= wanted.version;
}

int darwin_dyld_sdk_at_least(const void *header, struct build_version wanted) {
    struct macho_platform platform = platform_of(header);
    return at_least(platform.id, platform.sdk, wanted);
}

int darwin_dyld_minos_at_least(const void *header, struct build_version wanted) {
    struct macho_platform platform = platform_of(header);
    return at_least(platform.id, platform.min_os, wanted);
}

int darwin_dyld_program_sdk_at_least(struct build_version wanted) {
    return at_least(context.platform, darwin_dyld_get_program_sdk_version(), wanted);
}

int darwin_dyld_program_minos_at_least(struct build_version wanted) {
    return at_least(context.platform, darwin_dyld_get_program_min_os_version(), wanted);
}

struct version_block {
    void *isa;
    int flags, reserved;
    void (*invoke)(struct version_block *self, uint32_t platform, uint32_t sdk, uint32_t min_os);
};

void darwin_dyld_get_image_versions(const struct mach_header *header, struct version_block *block) {
    bool reported = false;
    FOR_EACH_COMMAND (build_version_command, build, header, LC_BUILD_VERSION) {
        block->invoke(block, build->platform, build->sdk, build->minos);
        reported = true;
    }
    struct macho_platform platform = reported ? (struct macho_platform){} : platform_of(header);
    if (platform.id)
        block->invoke(block, platform.id, platform.sdk, platform.min_os);
}

// "foo" matches the leaves foo, libfoo.dylib and libfoo.A.dylib.
static bool has_short_name(const char *install_name, const char *name) {
    const char *leaf = path_leaf(install_name);
    if (strcmp(leaf, name) == 0)
        return true;
    if (!starts_with(leaf, "lib") || !starts_with(leaf + 3, name))
        return false;
    const char *rest = leaf + 3 + strlen(name);
    return strcmp(rest, ".dylib") == 0 ||
           (rest[0] == '.' && rest[1] && strcmp(rest + 2, ".dylib") == 0);
}

int32_t darwin_NSVersionOfLinkTimeLibrary(const char *name) {
    const struct mach_header *header = context.program->macho.header;
    for (struct macho_library library = {}; macho_next_library(header, &library);)
        if (has_short_name(library.name, name))
            return (int32_t)library.command->current_version;
    return -1;
}

int32_t darwin_NSVersionOfRunTimeLibrary(const char *name) {
    READ_SNAPSHOT(snapshot);
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct macho *macho = &snapshot->listed[i]->macho;
        if (macho->install_name && has_short_name(macho_string(macho, macho->install_name), name))
            return (int32_t)macho->current_version;
    }
    return -1;
}
