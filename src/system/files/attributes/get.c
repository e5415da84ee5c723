#include "system/files/attributes/attrlist.h"
#include "system/files/attributes/xattr.h"
#include "system/files/directory.h"
#include "system/files/place.h"
#include "system/files/volumes.h"

#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Darwin's enum vtype, by dirent type.
static const uint8_t object_types[16] = {[DT_REG] = 1, [DT_DIR] = 2,  [DT_BLK] = 3, [DT_CHR] = 4,
                                         [DT_LNK] = 5, [DT_SOCK] = 6, [DT_FIFO] = 7};

static const char *last_component(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash && slash[1] ? slash + 1 : path;
}

static int find_volume(int fd, struct attribute_values *values) {
    const struct darwin_statfs *volume = &values->volume;
    if (darwin_fstatfs(fd, &values->volume) < 0)
        return -1;
    values->volume_name = last_component(volume->f_mntonname);
    values->volume_block = volume->f_bsize;
    values->volume_size = volume->f_blocks * volume->f_bsize;
    values->volume_free = volume->f_bfree * volume->f_bsize;
    values->volume_available = volume->f_bavail * volume->f_bsize;
    values->volume_used = values->volume_size - values->volume_free;
    values->volume_objects = volume->f_files - volume->f_ffree;
    values->volume_max_objects = volume->f_files;
    // What holds of every native Linux file system; then which of the bits are meaningful.
    const uint32_t capabilities[8] = {
        DARWIN_VOL_CAP_FMT_SYMBOLICLINKS | DARWIN_VOL_CAP_FMT_HARDLINKS |
            DARWIN_VOL_CAP_FMT_SPARSE_FILES | DARWIN_VOL_CAP_FMT_CASE_SENSITIVE |
            DARWIN_VOL_CAP_FMT_CASE_PRESERVING | DARWIN_VOL_CAP_FMT_2TB_FILESIZE |
            DARWIN_VOL_CAP_FMT_64BIT_OBJECT_IDS,
        DARWIN_VOL_CAP_INT_ATTRLIST | DARWIN_VOL_CAP_INT_ALLOCATE | DARWIN_VOL_CAP_INT_ADVLOCK |
            DARWIN_VOL_CAP_INT_FLOCK | DARWIN_VOL_CAP_INT_EXTENDED_ATTR |
            DARWIN_VOL_CAP_INT_RENAME_SWAP | DARWIN_VOL_CAP_INT_RENAME_EXCL,
        [4] = UINT32_MAX, UINT32_MAX};
    memcpy(values->capabilities, capabilities, sizeof capabilities);
    return 0;
}

static int find_parent(struct attribute_values *values) {
    char path[DARWIN_PATH_MAX];
    struct darwin_stat parent;
    memcpy(path, values->path, sizeof path);
    if (darwin_stat(dirname(path), &parent) < 0)
        return -1;
    values->parent = parent.st_ino;
    values->is_mount_point = parent.st_dev != values->status.st_dev;
    return 0;
}

static uint32_t count_entries(int fd) {
    struct directory_stream *stream = darwin_opendir(link_to_descriptor(fd).path);
    uint32_t count = 0;
    if (!stream)
        return 0;
    for (const struct darwin_dirent *entry; (entry = darwin_readdir(stream));)
        count += !is_dot_or_dot_dot(entry->d_name);
    darwin_closedir(stream);
    return count;
}

static uint32_t allowed_access(int fd) {
    uint32_t allowed = 0;
    for (int right = X_OK; right <= R_OK; right <<= 1)
        if (faccessat(AT_FDCWD, link_to_descriptor(fd).path, right, AT_EACCESS) == 0)
            allowed |= right;
    return allowed;
}

// `name` is the file's, if the caller knows it.
static int find_values(int fd, const char *name, const struct darwin_attrlist *request,
                       struct attribute_values *values) {
    uint32_t common = request->commonattr;
    *values = (struct attribute_values){};
    if (darwin_fstat(fd, &values->status) < 0)
        return -1;
    bool is_directory = S_ISDIR(values->status.st_mode);
    values->mode = values->status.st_mode;
    values->type = object_types[IFTODT(values->mode)];
    values->links = is_directory ? 1 : values->status.st_nlink;
    values->allocated = values->status.st_blocks * S_BLKSIZE;

    bool needs_parent = (common & (DARWIN_ATTR_CMN_PAROBJID | DARWIN_ATTR_CMN_PARENTID)) ||
                        (is_directory && (request->dirattr & DARWIN_ATTR_DIR_MOUNTSTATUS));
    bool needs_path =
        !name || needs_parent || (common & DARWIN_ATTR_CMN_FULLPATH) || request->forkattr;
    bool needs_volume = request->volattr || (common & DARWIN_ATTR_CMN_FSID) ||
                        (request->forkattr & DARWIN_ATTR_CMNEXT_REALFSID);
    if ((needs_path && descriptor_path(fd, values->path) < 0) ||
        (needs_parent && find_parent(values) < 0) || (needs_volume && find_volume(fd, values) < 0))
        return -1;
    values->name = name ? name : last_component(values->path);
    if (common & DARWIN_ATTR_CMN_FNDRINFO)
        darwin_fgetxattr(fd, FINDER_INFO_ATTRIBUTE, values->finder_info, FINDER_INFO_SIZE, 0, 0);
    if (common & DARWIN_ATTR_CMN_USERACCESS)
        values->user_access = allowed_access(fd);
    if (is_directory && (request->dirattr & DARWIN_ATTR_DIR_ENTRYCOUNT))
        values->entry_count = count_entries(fd);
    return 0;
}

static long describe(int fd, const char *name, const struct darwin_attrlist *request,
                     unsigned options, char packed[MAX_PACKED_SIZE]) {
    struct attribute_values values;
    if (request->bitmapcount != DARWIN_ATTR_BIT_MAP_COUNT ||
        (request->volattr && (request->dirattr || request->fileattr)) ||
        (request->forkattr && !(options & DARWIN_FSOPT_ATTR_CMN_EXTENDED)))
        return darwin_fail(DARWIN_EINVAL);
    if (find_values(fd, name, request, &values) < 0)
        return -1;
    size_t size = pack_attributes(request, options, &values, packed);
    return size ? (long)size : darwin_fail(DARWIN_EINVAL);
}

// What does not fit is cut off.
int darwin_fgetattrlist(int fd, const struct darwin_attrlist *request, char *buffer, size_t room,
                        unsigned options) {
    char packed[MAX_PACKED_SIZE];
    if (room < sizeof(uint32_t))
        return darwin_fail(DARWIN_ERANGE);
    long size = describe(fd, nullptr, request, options, packed);
    if (size < 0)
        return -1;
    uint32_t kept = (size_t)size < room ? (size_t)size : room;
    memcpy(buffer, packed, kept);
    if (!(options & DARWIN_FSOPT_REPORT_FULLSIZE))
        memcpy(buffer, &kept, sizeof kept);
    return 0;
}

int pin_with_options(int directory, const char *path, unsigned long options) {
    int lookup = (options & DARWIN_FSOPT_NOFOLLOW ? DARWIN_AT_SYMLINK_NOFOLLOW : 0) |
                 (options & DARWIN_FSOPT_NOFOLLOW_ANY ? DARWIN_AT_SYMLINK_NOFOLLOW_ANY : 0);
    return pin_file(directory, path, lookup);
}

int darwin_getattrlistat(int directory, const char *path, const struct darwin_attrlist *request,
                         char *buffer, size_t room, unsigned options) {
    int fd = pin_with_options(directory, path, options);
    return fd < 0 ? -1 : close_after(fd, darwin_fgetattrlist(fd, request, buffer, room, options));
}

int darwin_getattrlist(const char *path, const struct darwin_attrlist *request, char *buffer,
                       size_t room, unsigned options) {
    return darwin_getattrlistat(DARWIN_AT_FDCWD, path, request, buffer, room, options);
}

// Returns the size of the entry's record, which is 0 for one to pass over.
static long pack_entry(int directory, const char *name, const struct darwin_attrlist *request,
                       unsigned options, char *buffer, size_t room) {
    char packed[MAX_PACKED_SIZE];
    if (is_dot_or_dot_dot(name))
        return 0;
    int fd = pin_file(directory, name, DARWIN_AT_SYMLINK_NOFOLLOW);
    if (fd < 0)
        return errno == DARWIN_ENOENT ? 0 : -1;
    long size = close_after(fd, describe(fd, name, request, options, packed));
    if (size < 0)
        return -1;
    uint32_t padded = (size + 7) & ~7L;
    if (padded > room)
        return darwin_fail(DARWIN_ERANGE);
    memset(mempcpy(buffer, packed, size), 0, padded - size);
    memcpy(buffer, &padded, sizeof padded);
    return padded;
}

int darwin_getattrlistbulk(int directory, const struct darwin_attrlist *request, char *buffer,
                           size_t room, uint64_t options) {
    uint32_t required = DARWIN_ATTR_CMN_NAME | DARWIN_ATTR_CMN_RETURNED_ATTRS;
    if ((request->commonattr & required) != required || request->volattr)
        return darwin_fail(DARWIN_EINVAL);
    struct directory_reader reader;
    if (!start_reading(&reader, directory))
        return -1;
    const struct dirent64 *entry;
    int count = 0;
    long size;
    while ((size = peek_entry(&reader, &entry)) > 0 &&
           (size = pack_entry(directory, entry->d_name, request, options, buffer, room)) >= 0) {
        buffer += size;
        room -= size;
        count += size > 0;
        take_entry(&reader);
    }
    stop_reading(&reader);
    return count == 0 && size < 0 ? -1 : count;
}
