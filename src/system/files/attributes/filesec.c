// filesec_t, and the calls that take one. It holds an owner, a group and a mode; no file has the
// UUIDs or the access control list that it could also hold.
#include "system/files/attributes/abi.h"
#include "system/files/metadata.h"
#include "system/files/place.h"

#include <stdlib.h>
#include <unistd.h>

enum { PROPERTY_LIMIT = DARWIN_FILESEC_GRPUUID + 1, ABSENT = -1, REMOVE_ACL = 1 };

struct file_security {
    int64_t values[PROPERTY_LIMIT];
};

static bool can_hold(int property) {
    return property == DARWIN_FILESEC_OWNER || property == DARWIN_FILESEC_GROUP ||
           property == DARWIN_FILESEC_MODE;
}

static bool has(const struct file_security *security, int property) {
    return can_hold(property) && security->values[property] != ABSENT;
}

struct file_security *darwin_filesec_init() {
    struct file_security *security = malloc(sizeof *security);
    for (int property = 0; security && property < PROPERTY_LIMIT; property++)
        security->values[property] = ABSENT;
    return security;
}

struct file_security *darwin_filesec_dup(const struct file_security *security) {
    struct file_security *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *security;
    return copy;
}

void darwin_filesec_free(struct file_security *security) { free(security); }

int darwin_filesec_query_property(const struct file_security *security, int property, int *is_set) {
    *is_set = has(security, property);
    return 0;
}

int darwin_filesec_get_property(const struct file_security *security, int property, void *value) {
    if (!has(security, property))
        return darwin_fail(DARWIN_ENOENT);
    if (property == DARWIN_FILESEC_MODE)
        *(uint16_t *)value = security->values[property];
    else
        *(uint32_t *)value = security->values[property];
    return 0;
}

int darwin_filesec_set_property(struct file_security *security, int property, const void *value) {
    if (!can_hold(property))
        return (uintptr_t)value <= REMOVE_ACL ? 0 : darwin_fail(DARWIN_ENOTSUP);
    if (!value)
        security->values[property] = ABSENT;
    else if (property == DARWIN_FILESEC_MODE)
        security->values[property] = *(const uint16_t *)value;
    else
        security->values[property] = *(const uint32_t *)value;
    return 0;
}

int darwin_filesec_unset_property(struct file_security *security, int property) {
    return darwin_filesec_set_property(security, property, nullptr);
}

static int describe(int result, const struct darwin_stat *status, struct file_security *security) {
    if (result == 0 && security) {
        security->values[DARWIN_FILESEC_OWNER] = status->st_uid;
        security->values[DARWIN_FILESEC_GROUP] = status->st_gid;
        security->values[DARWIN_FILESEC_MODE] = status->st_mode;
    }
    return result;
}

int darwin_statx_np(const char *path, struct darwin_stat *status, struct file_security *security) {
    return describe(darwin_stat(path, status), status, security);
}

int darwin_lstatx_np(const char *path, struct darwin_stat *status, struct file_security *security) {
    return describe(darwin_lstat(path, status), status, security);
}

int darwin_fstatx_np(int fd, struct darwin_stat *status, struct file_security *security) {
    return describe(darwin_fstat(fd, status), status, security);
}

int darwin_fchmodx_np(int fd, const struct file_security *security) {
    const int64_t *values = security->values;
    if (darwin_fchown(fd, values[DARWIN_FILESEC_OWNER], values[DARWIN_FILESEC_GROUP]) < 0)
        return -1;
    return has(security, DARWIN_FILESEC_MODE) ? darwin_fchmod(fd, (int)values[DARWIN_FILESEC_MODE])
                                              : 0;
}

int darwin_chmodx_np(const char *path, const struct file_security *security) {
    int fd = pin_file(DARWIN_AT_FDCWD, path, 0);
    return fd < 0 ? -1 : close_after(fd, darwin_fchmodx_np(fd, security));
}

static int mode_for_new_file(const struct file_security *security) {
    return has(security, DARWIN_FILESEC_MODE) ? (int)security->values[DARWIN_FILESEC_MODE] : 0;
}

// Linux cannot make a file with another owner in one step.
static bool can_create_with(const struct file_security *security) {
    const int64_t *values = security->values;
    if ((!has(security, DARWIN_FILESEC_OWNER) || values[DARWIN_FILESEC_OWNER] == geteuid()) &&
        (!has(security, DARWIN_FILESEC_GROUP) || values[DARWIN_FILESEC_GROUP] == getegid()))
        return true;
    errno = DARWIN_ENOTSUP;
    return false;
}

int darwin_openx_np(const char *path, int flags, const struct file_security *security) {
    if (flags & DARWIN_O_CREAT && !can_create_with(security))
        return -1;
    return darwin_open(path, flags, mode_for_new_file(security));
}

int darwin_mkdirx_np(const char *path, const struct file_security *security) {
    return can_create_with(security) ? darwin_mkdir(path, mode_for_new_file(security)) : -1;
}

int darwin_mkfifox_np(const char *path, const struct file_security *security) {
    return can_create_with(security) ? darwin_mkfifo(path, mode_for_new_file(security)) : -1;
}
