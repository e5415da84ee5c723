#include "system/files/system_version.h"

#include "system/core/errors.h"
#include "system/core/presented_version.h"
#include "system/descriptors/host.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY(key, value) "\t<key>" key "</key>\n\t<string>" value "</string>\n"

// clang-format off
static const char contents[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<plist version=\"1.0\">\n"
    "<dict>\n"
    ENTRY("ProductBuildVersion", PRESENTED_BUILD)
    ENTRY("ProductName", "macOS")
    ENTRY("ProductUserVisibleVersion", PRESENTED_PRODUCT_VERSION)
    ENTRY("ProductVersion", PRESENTED_PRODUCT_VERSION)
    "</dict>\n"
    "</plist>\n";
// clang-format on

int open_system_version() {
    int fd = memfd_create("SystemVersion.plist", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd < 0)
        return darwin_fail_from_host();
    if (write(fd, contents, sizeof contents - 1) < 0 ||
        fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) < 0 ||
        fchmod(fd, S_IRUSR | S_IRGRP | S_IROTH) < 0)
        return close_after(fd, darwin_fail_from_host());
    return fd;
}
