// The forms that x86_64 programs get when built for 32-bit inode numbers. The layouts are those of
// sys/stat.h, sys/dirent.h and sys/mount.h under _DARWIN_NO_64_BIT_INODE.
#include "system/files/directory.h"
#include "system/files/place.h"
#include "system/files/volumes.h"

#include <stdlib.h>
#include <string.h>

struct legacy_stat {
    int32_t device;
    uint32_t inode;
    uint16_t mode, links;
    uint32_t owner, group;
    int32_t represented_device;
    struct darwin_timespec accessed, modified, changed;
    int64_t size, blocks;
    int32_t block_size;
    uint32_t flags, generation;
    int64_t spare[2];
};

struct legacy_dirent {
    uint32_t inode;
    uint16_t size;
    uint8_t type, name_length;
    char name[256];
};

struct legacy_statfs {
    int16_t old_type, old_flags;
    int64_t block_size, transfer_size, blocks, free_blocks, available_blocks, files, free_files;
    int32_t id[2];
    uint32_t owner;
    int16_t reserved, type;
    int64_t flags, more_reserved[2];
    char type_name[15], mounted_on[90], mounted_from[90];
    int64_t last_reserved[4];
};

static int narrow_status(int result, const struct darwin_stat *wide, struct legacy_stat *status) {
    if (result == 0)
        *status = (struct legacy_stat){
            wide->st_dev,       wide->st_ino,       wide->st_mode, wide->st_nlink,
            wide->st_uid,       wide->st_gid,       wide->st_rdev, wide->st_atimespec,
            wide->st_mtimespec, wide->st_ctimespec, wide->st_size, wide->st_blocks,
            wide->st_blksize,   wide->st_flags,     wide->st_gen,
        };
    return result;
}

int legacy_fstatat(int directory, const char *path, struct legacy_stat *status, int flags) {
    struct darwin_stat wide;
    return narrow_status(darwin_fstatat(directory, path, &wide, flags), &wide, status);
}

int legacy_fstat(int fd, struct legacy_stat *status) {
    return legacy_fstatat(fd, nullptr, status, DARWIN_AT_FDONLY);
}

int legacy_stat(const char *path, struct legacy_stat *status) {
    return legacy_fstatat(DARWIN_AT_FDCWD, path, status, 0);
}

int legacy_lstat(const char *path, struct legacy_stat *status) {
    return legacy_fstatat(DARWIN_AT_FDCWD, path, status, DARWIN_AT_SYMLINK_NOFOLLOW);
}

static size_t narrow_entry(const struct dirent64 *host, void *record) {
    size_t length = strlen(host->d_name);
    size_t size = offsetof(struct legacy_dirent, name) + ((length + 4) & ~3UL);
    struct legacy_dirent *entry = record;
    if (entry) {
        entry->inode = host->d_ino;
        entry->size = size;
        entry->type = host->d_type;
        entry->name_length = length;
        memcpy(entry->name, host->d_name, length + 1);
    }
    return size;
}

int legacy_readdir_r(struct directory_stream *stream, void *entry, void **result) {
    return read_entry(stream, narrow_entry, entry, result);
}

struct legacy_dirent *legacy_readdir(struct directory_stream *stream) {
    void *result;
    legacy_readdir_r(stream, &stream->entry, &result);
    return result;
}

int legacy_getdirentries(int fd, char *buffer, int size, off_t *position) {
    if (size < 0)
        return darwin_fail(DARWIN_EINVAL);
    return (int)read_entries(fd, narrow_entry, buffer, size, position);
}

int legacy_scandir(const char *path, void ***list, int (*select)(const void *),
                   int (*compare)(const void *, const void *)) {
    return scan_directory(path, narrow_entry, list, &(struct entry_sorter){select, compare});
}

int legacy_alphasort(const struct legacy_dirent **first, const struct legacy_dirent **second) {
    return strcmp((*first)->name, (*second)->name);
}

static int narrow_volume(int result, const struct darwin_statfs *wide,
                         struct legacy_statfs *volume) {
    if (result < 0)
        return result;
    *volume = (struct legacy_statfs){
        .block_size = wide->f_bsize,
        .transfer_size = wide->f_iosize,
        .blocks = (int64_t)wide->f_blocks,
        .free_blocks = (int64_t)wide->f_bfree,
        .available_blocks = (int64_t)wide->f_bavail,
        .files = (int64_t)wide->f_files,
        .free_files = (int64_t)wide->f_ffree,
        .id = {wide->f_fsid[0], wide->f_fsid[1]},
        .type = (int16_t)wide->f_type,
        .flags = wide->f_flags,
    };
    memccpy(volume->type_name, wide->f_fstypename, 0, sizeof volume->type_name - 1);
    memccpy(volume->mounted_on, wide->f_mntonname, 0, sizeof volume->mounted_on - 1);
    memccpy(volume->mounted_from, wide->f_mntfromname, 0, sizeof volume->mounted_from - 1);
    return 0;
}

int legacy_fstatfs(int fd, struct legacy_statfs *volume) {
    struct darwin_statfs wide;
    return narrow_volume(darwin_fstatfs(fd, &wide), &wide, volume);
}

int legacy_statfs(const char *path, struct legacy_statfs *volume) {
    struct darwin_statfs wide;
    return narrow_volume(darwin_statfs(path, &wide), &wide, volume);
}

int legacy_getfsstat(struct legacy_statfs *volumes, int size, int flags) {
    struct darwin_statfs *wide;
    if (size < 0)
        return darwin_fail(DARWIN_EINVAL);
    int count = darwin_getmntinfo_r_np(&wide, flags);
    if (count == 0)
        return -1;
    if (volumes && count > size / (int)sizeof *volumes)
        count = size / (int)sizeof *volumes;
    for (int i = 0; volumes && i < count; i++)
        narrow_volume(0, &wide[i], &volumes[i]);
    free(wide);
    return count;
}
