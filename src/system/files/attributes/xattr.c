// Darwin's attribute NAME is the host's user.NAME, and the host's other namespaces are hidden.
#include "system/files/attributes/xattr.h"

#include "system/descriptors/descriptors.h"
#include "system/files/place.h"

#include <linux/limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>

#define PREFIX "user."

enum {
    NO_FOLLOW = 0x1,
    CREATE = 0x2,
    REPLACE = 0x4,
    SHOW_COMPRESSION = 0x20,
    NO_FOLLOW_ANY = 0x40
};
enum { PREFIX_LENGTH = sizeof PREFIX - 1, MAX_NAME = 127 };

// The file goes by its descriptor's link, since the descriptor may be an O_PATH one.
struct attribute {
    struct descriptor_link file;
    char name[PREFIX_LENGTH + MAX_NAME + 1];
};

static int find_file(struct descriptor_link *file, int fd, int unknown_options) {
    if (unknown_options & ~SHOW_COMPRESSION)
        return darwin_fail(DARWIN_EINVAL);
    *file = link_to_descriptor(fd);
    return descriptor_is_open(fd) ? 0 : -1;
}

// Only a resource fork can be addressed by position, and here it is an attribute like any other.
static int find_attribute(struct attribute *attribute, int fd, const char *name, uint32_t position,
                          int unknown_options) {
    if (!name)
        return darwin_fail(DARWIN_EFAULT);
    if (position != 0 || !*name)
        return darwin_fail(DARWIN_EINVAL);
    if (strlen(name) > MAX_NAME)
        return darwin_fail(DARWIN_ENAMETOOLONG);
    stpcpy(stpcpy(attribute->name, PREFIX), name);
    return find_file(&attribute->file, fd, unknown_options);
}

static long attribute_result(long host) {
    return host < 0 && errno == ENODATA ? darwin_fail(DARWIN_ENOATTR) : darwin_result(host);
}

ssize_t darwin_fgetxattr(int fd, const char *name, void *value, size_t size, uint32_t position,
                         int options) {
    struct attribute attribute;
    if (find_attribute(&attribute, fd, name, position, options) < 0)
        return -1;
    return attribute_result(getxattr(attribute.file.path, attribute.name, value, value ? size : 0));
}

int darwin_fsetxattr(int fd, const char *name, const void *value, size_t size, uint32_t position,
                     int options) {
    struct attribute attribute;
    if ((options & CREATE) && (options & REPLACE))
        return darwin_fail(DARWIN_EINVAL);
    if (find_attribute(&attribute, fd, name, position, options & ~(CREATE | REPLACE)) < 0)
        return -1;
    int host = options & CREATE ? XATTR_CREATE : options & REPLACE ? XATTR_REPLACE : 0;
    return attribute_result(setxattr(attribute.file.path, attribute.name, value, size, host));
}

int darwin_fremovexattr(int fd, const char *name, int options) {
    struct attribute attribute;
    if (find_attribute(&attribute, fd, name, 0, options) < 0)
        return -1;
    return attribute_result(removexattr(attribute.file.path, attribute.name));
}

static size_t keep_user_names(char *names, size_t size) {
    size_t kept = 0;
    for (size_t at = 0, length; at < size; at += length) {
        length = strlen(names + at) + 1;
        if (strncmp(names + at, PREFIX, PREFIX_LENGTH) == 0) {
            memmove(names + kept, names + at + PREFIX_LENGTH, length - PREFIX_LENGTH);
            kept += length - PREFIX_LENGTH;
        }
    }
    return kept;
}

ssize_t darwin_flistxattr(int fd, char *names, size_t size, int options) {
    struct descriptor_link file;
    char *all = find_file(&file, fd, options) < 0 ? nullptr : malloc(XATTR_LIST_MAX);
    if (!all)
        return -1;
    ssize_t length = darwin_result(listxattr(file.path, all, XATTR_LIST_MAX));
    if (length > 0)
        length = (ssize_t)keep_user_names(all, length);
    if (length > 0 && names && size) {
        if ((size_t)length > size)
            length = darwin_fail(DARWIN_ERANGE);
        else
            memcpy(names, all, length);
    }
    free(all);
    return length;
}

// Takes the options that concern the path out of *options.
static int pin(const char *path, int *options) {
    int lookup = (*options & NO_FOLLOW ? DARWIN_AT_SYMLINK_NOFOLLOW : 0) |
                 (*options & NO_FOLLOW_ANY ? DARWIN_AT_SYMLINK_NOFOLLOW_ANY : 0);
    *options &= ~(NO_FOLLOW | NO_FOLLOW_ANY);
    return pin_file(DARWIN_AT_FDCWD, path, lookup);
}

ssize_t darwin_getxattr(const char *path, const char *name, void *value, size_t size,
                        uint32_t position, int options) {
    int fd = pin(path, &options);
    return fd < 0 ? -1
                  : close_after(fd, darwin_fgetxattr(fd, name, value, size, position, options));
}

int darwin_setxattr(const char *path, const char *name, const void *value, size_t size,
                    uint32_t position, int options) {
    int fd = pin(path, &options);
    return fd < 0 ? -1
                  : close_after(fd, darwin_fsetxattr(fd, name, value, size, position, options));
}

int darwin_removexattr(const char *path, const char *name, int options) {
    int fd = pin(path, &options);
    return fd < 0 ? -1 : close_after(fd, darwin_fremovexattr(fd, name, options));
}

ssize_t darwin_listxattr(const char *path, char *names, size_t size, int options) {
    int fd = pin(path, &options);
    return fd < 0 ? -1 : close_after(fd, darwin_flistxattr(fd, names, size, options));
}
