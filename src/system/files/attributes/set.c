#include "system/core/translate.h"
#include "system/files/attributes/attrlist.h"
#include "system/files/attributes/xattr.h"
#include "system/files/metadata.h"
#include "system/files/place.h"

#include <string.h>

struct changes {
    struct darwin_timespec times[2], status_changed;
    uint8_t finder_info[FINDER_INFO_SIZE];
    uint32_t owner, group, mode, flags;
};

#define CHANGE(name, member) \
    {DARWIN_ATTR_CMN_##name, offsetof(struct changes, member), sizeof((struct changes *)0)->member}

// Darwin accepts a time of status change, and ignores it.
static const struct {
    uint32_t bit, offset, size;
} settable[] = {
    CHANGE(MODTIME, times[1]), CHANGE(CHGTIME, status_changed),
    CHANGE(ACCTIME, times[0]), CHANGE(FNDRINFO, finder_info),
    CHANGE(OWNERID, owner),    CHANGE(GRPID, group),
    CHANGE(ACCESSMASK, mode),  CHANGE(FLAGS, flags),
};

static int unpack(uint32_t wanted, const char *buffer, size_t size, struct changes *changes) {
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(settable); i++) {
        if (!(wanted & settable[i].bit))
            continue;
        if (settable[i].size > size - used)
            return darwin_fail(DARWIN_EINVAL);
        memcpy((char *)changes + settable[i].offset, buffer + used, settable[i].size);
        used += settable[i].size;
        wanted &= ~settable[i].bit;
    }
    return wanted ? darwin_fail(DARWIN_ENOTSUP) : 0;
}

// The flags come last, since they may forbid the rest.
static int apply(int fd, uint32_t wanted, const struct changes *changes) {
    if ((wanted & DARWIN_ATTR_CMN_FNDRINFO) &&
        darwin_fsetxattr(fd, FINDER_INFO_ATTRIBUTE, changes->finder_info, FINDER_INFO_SIZE, 0, 0) <
            0)
        return -1;
    if ((wanted & (DARWIN_ATTR_CMN_OWNERID | DARWIN_ATTR_CMN_GRPID)) &&
        darwin_fchown(fd, changes->owner, changes->group) < 0)
        return -1;
    if ((wanted & DARWIN_ATTR_CMN_ACCESSMASK) && darwin_fchmod(fd, (int)changes->mode) < 0)
        return -1;
    if (darwin_futimens(fd, changes->times) < 0)
        return -1;
    return wanted & DARWIN_ATTR_CMN_FLAGS ? darwin_fchflags(fd, changes->flags) : 0;
}

int darwin_fsetattrlist(int fd, const struct darwin_attrlist *request, const char *buffer,
                        size_t size) {
    struct changes changes = {
        .times = {{0, DARWIN_UTIME_OMIT}, {0, DARWIN_UTIME_OMIT}}, .owner = -1, .group = -1};
    if (request->bitmapcount != DARWIN_ATTR_BIT_MAP_COUNT || request->dirattr ||
        request->forkattr || (request->commonattr & ~DARWIN_ATTR_CMN_SETMASK))
        return darwin_fail(DARWIN_EINVAL);
    if (request->volattr || request->fileattr)
        return darwin_fail(DARWIN_ENOTSUP);
    if (unpack(request->commonattr, buffer, size, &changes) < 0)
        return -1;
    return apply(fd, request->commonattr, &changes);
}

int darwin_setattrlistat(int directory, const char *path, const struct darwin_attrlist *request,
                         const char *buffer, size_t size, unsigned options) {
    int fd = pin_with_options(directory, path, options);
    return fd < 0 ? -1 : close_after(fd, darwin_fsetattrlist(fd, request, buffer, size));
}

int darwin_setattrlist(const char *path, const struct darwin_attrlist *request, const char *buffer,
                       size_t size, unsigned options) {
    return darwin_setattrlistat(DARWIN_AT_FDCWD, path, request, buffer, size, options);
}
