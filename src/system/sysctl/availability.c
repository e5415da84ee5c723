// What @available and __builtin_available call.
#include "system/core/presented_version.h"

#include <stdint.h>

enum { PLATFORM_MACOS = 1 };

struct build_version {
    uint32_t platform, version;
};

static uint32_t pack_version(uint32_t major, uint32_t minor, uint32_t patch) {
    return major << 16 | (minor & 0xff) << 8 | (patch & 0xff);
}

// A check that does not mention this platform passes.
int darwin__availability_version_check(uint32_t count, const struct build_version *versions) {
    for (uint32_t i = 0; i < count; i++)
        if (versions[i].platform == PLATFORM_MACOS)
            return versions[i].version <=
                   pack_version(PRESENTED_MAJOR, PRESENTED_MINOR, PRESENTED_PATCH);
    return 1;
}

int darwin___isPlatformVersionAtLeast(uint32_t platform, uint32_t major, uint32_t minor,
                                      uint32_t patch) {
    struct build_version wanted = {platform, pack_version(major, minor, patch)};
    return darwin__availability_version_check(1, &wanted);
}

int darwin___isOSVersionAtLeast(uint32_t major, uint32_t minor, uint32_t patch) {
    return darwin___isPlatformVersionAtLeast(PLATFORM_MACOS, major, minor, patch);
}
