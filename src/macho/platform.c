#include "macho/macho.h"

const char *macho_platform_name(uint32_t platform) {
    static const char names[][20] = {"unknown",
                                     "macOS",
                                     "iOS",
                                     "tvOS",
                                     "watchOS",
                                     "bridgeOS",
                                     "macCatalyst",
                                     "iOS-simulator",
                                     "tvOS-simulator",
                                     "watchOS-simulator",
                                     "driverKit",
                                     "visionOS",
                                     "visionOS-simulator"};
    return names[platform < sizeof names / sizeof *names ? platform : 0];
}

bool platform_is_simulator(uint32_t platform) {
    return platform == PLATFORM_IOSSIMULATOR || platform == PLATFORM_TVOSSIMULATOR ||
           platform == PLATFORM_WATCHOSSIMULATOR || platform == PLATFORM_VISIONOSSIMULATOR;
}

// Until 2025, when every system took the coming year as its number, each counted from its own
// start.
static uint32_t year_of_version_zero(uint32_t platform) {
    switch (platform) {
    case PLATFORM_MACOS:
        return 2009;
    case PLATFORM_WATCHOS:
    case PLATFORM_WATCHOSSIMULATOR:
        return 2013;
    case PLATFORM_VISIONOS:
    case PLATFORM_VISIONOSSIMULATOR:
        return 2022;
    default:
        return 2006;
    }
}

uint32_t macho_release_date(uint32_t platform, uint32_t version) {
    enum { FIRST_YEAR_NUMBER = 26, FIRST_SPRING_MINOR = 3, SEPTEMBER = 9, MARCH = 3 };
    uint32_t major = version >> 16, minor = version >> 8 & 0xff;
    if (platform == PLATFORM_MACOS && major <= 10)
        return major == 10 ? RELEASE_DATE(2004 + minor, SEPTEMBER) : 0;
    uint32_t year = major + (major >= FIRST_YEAR_NUMBER ? 1999 : year_of_version_zero(platform));
    bool spring = minor >= FIRST_SPRING_MINOR + (year >= 2023);
    return spring ? RELEASE_DATE(year + 1, MARCH) : RELEASE_DATE(year, SEPTEMBER);
}
