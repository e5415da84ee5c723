// A device has one number, whichever call gives it, and as on a Mac it is never negative.
#include "fixtures.h"

#include <sys/attr.h>
#include <sys/mount.h>
#include <sys/statvfs.h>

static void volume() {
    dev_t device = status_of(".").st_dev;
    struct statfs whole;
    struct statvfs summary;
    struct {
        uint32_t size;
        dev_t device;
    } packed;
    struct attrlist request = {ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_DEVID};
    CHECK(device >= 0);
    CHECK(statfs(".", &whole) == 0 && whole.f_fsid.val[0] == device);
    CHECK(statvfs(".", &summary) == 0 && summary.f_fsid == (unsigned long)device);
    CHECK(getattrlist(".", &request, &packed, sizeof packed, 0) == 0 && packed.device == device);
}

// Linux gives these the major number 136.
static void pseudo_terminal() {
    int primary = posix_openpt(O_RDWR | O_NOCTTY);
    dev_t device = status_of(ptsname(primary)).st_rdev;
    CHECK(device > 0);
    CHECK_STRING(devname(device, S_IFCHR), ptsname(primary) + strlen("/dev/"));
    if (mknod("copy", S_IFCHR | 0600, device) == 0)
        CHECK_EQUAL(status_of("copy").st_rdev, device);
    else
        CHECK_EQUAL(errno, EPERM);
}

int main() {
    volume();
    pseudo_terminal();
}
