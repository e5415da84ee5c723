// statfs and its kin. Sizes come from the host's statfs, and names from its table of mounts.
#include "system/files/volumes.h"

#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <limits.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>

static const struct translation mount_flags[] = {
    {DARWIN_MNT_RDONLY, ST_RDONLY}, {DARWIN_MNT_SYNCHRONOUS, ST_SYNCHRONOUS},
    {DARWIN_MNT_NOEXEC, ST_NOEXEC}, {DARWIN_MNT_NOSUID, ST_NOSUID},
    {DARWIN_MNT_NODEV, ST_NODEV},   {DARWIN_MNT_NOATIME, ST_NOATIME},
};

struct mount_table {
    FILE *file;
    struct mntent mount;
    char line[3 * PATH_MAX];
};

static bool open_mounts(struct mount_table *table) {
    return (table->file = darwin_pointer_result(setmntent("/proc/self/mounts", "re")));
}

static bool next_mount(struct mount_table *table) {
    return getmntent_r(table->file, &table->mount, table->line, sizeof table->line);
}

static bool is_remote(const char *type) {
    static const char remote[][12] = {"nfs", "nfs4", "cifs", "smb3", "afs", "ceph", "fuse.sshfs"};
    for (size_t i = 0; i < COUNT_OF(remote); i++)
        if (strcmp(type, remote[i]) == 0)
            return true;
    return false;
}

static int measure_volume(int fd, struct darwin_statfs *volume) {
    struct darwin_stat status;
    struct statfs host;
    if (darwin_fstat(fd, &status) < 0 || darwin_result(fstatfs(fd, &host)) < 0)
        return -1;
    *volume = (struct darwin_statfs){
        .f_bsize = host.f_frsize,
        .f_iosize = (int32_t)host.f_bsize,
        .f_blocks = host.f_blocks,
        .f_bfree = host.f_bfree,
        .f_bavail = host.f_bavail,
        .f_files = host.f_files,
        .f_ffree = host.f_ffree,
        .f_fsid = {status.st_dev, (int32_t)host.f_type},
        .f_type = host.f_type,
        .f_flags = flags_to_darwin(TABLE(mount_flags), host.f_flags),
    };
    return 0;
}

static void name_volume(const struct mntent *mount, struct darwin_statfs *volume) {
    snprintf(volume->f_fstypename, sizeof volume->f_fstypename, "%s", mount->mnt_type);
    snprintf(volume->f_mntonname, sizeof volume->f_mntonname, "%s", mount->mnt_dir);
    snprintf(volume->f_mntfromname, sizeof volume->f_mntfromname, "%s", mount->mnt_fsname);
    volume->f_flags &= ~(DARWIN_MNT_LOCAL | DARWIN_MNT_ROOTFS);
    volume->f_flags |= is_remote(mount->mnt_type) ? 0 : DARWIN_MNT_LOCAL;
    volume->f_flags |= strcmp(mount->mnt_dir, "/") == 0 ? DARWIN_MNT_ROOTFS : 0;
}

static bool lies_under(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 &&
           (length <= 1 || path[length] == '/' || !path[length]);
}

int darwin_fstatfs(int fd, struct darwin_statfs *volume) {
    char path[DARWIN_PATH_MAX];
    struct mount_table table;
    if (measure_volume(fd, volume) < 0)
        return -1;
    if (descriptor_path(fd, path) < 0) // a pipe or a socket
        return darwin_fail(DARWIN_EINVAL);
    if (!open_mounts(&table))
        return -1;
    // The deepest mount wins, and of those on one directory the last.
    while (next_mount(&table))
        if (lies_under(path, table.mount.mnt_dir) &&
            lies_under(table.mount.mnt_dir, volume->f_mntonname))
            name_volume(&table.mount, volume);
    endmntent(table.file);
    return 0;
}

int darwin_statfs(const char *path, struct darwin_statfs *volume) {
    int fd = pin_file(DARWIN_AT_FDCWD, path, 0);
    return fd < 0 ? -1 : close_after(fd, darwin_fstatfs(fd, volume));
}

static bool describe_mount(const struct mntent *mount, struct darwin_statfs *volume) {
    int fd = pin_file(DARWIN_AT_FDCWD, mount->mnt_dir, 0);
    if (fd < 0 || close_after(fd, measure_volume(fd, volume)) < 0)
        return false;
    name_volume(mount, volume);
    return true;
}

// The figures are always fresh, which satisfies MNT_WAIT and MNT_NOWAIT alike.
int darwin_getfsstat(struct darwin_statfs *volumes, int size, [[maybe_unused]] int flags) {
    struct mount_table table;
    struct darwin_statfs uncounted;
    if (size < 0)
        return darwin_fail(DARWIN_EINVAL);
    if (!open_mounts(&table))
        return -1;
    int count = 0, room = volumes ? size / (int)sizeof *volumes : INT_MAX;
    while (count < room && next_mount(&table))
        count += describe_mount(&table.mount, volumes ? &volumes[count] : &uncounted);
    endmntent(table.file);
    return count;
}

int darwin_getmntinfo_r_np(struct darwin_statfs **volumes, int flags) {
    int count = darwin_getfsstat(nullptr, 0, flags);
    if (count <= 0 || !(*volumes = calloc(count, sizeof **volumes)))
        return 0;
    count = darwin_getfsstat(*volumes, count * (int)sizeof **volumes, flags);
    if (count <= 0)
        free(*volumes);
    return count > 0 ? count : 0;
}

int darwin_getmntinfo(struct darwin_statfs **volumes, int flags) {
    static struct darwin_statfs *latest;
    int count = darwin_getmntinfo_r_np(volumes, flags);
    if (count) {
        free(latest);
        latest = *volumes;
    }
    return count;
}

static uint32_t saturated(uint64_t count) { return count < UINT32_MAX ? count : UINT32_MAX; }

// Its counts have 32 bits, so a large volume is measured in larger blocks.
int darwin_fstatvfs(int fd, struct darwin_statvfs *summary) {
    struct darwin_statfs volume;
    if (measure_volume(fd, &volume) < 0)
        return -1;
    int scale = 0;
    while (volume.f_blocks >> scale > UINT32_MAX)
        scale++;
    *summary = (struct darwin_statvfs){
        .f_bsize = volume.f_iosize,
        .f_frsize = (uint64_t)volume.f_bsize << scale,
        .f_blocks = volume.f_blocks >> scale,
        .f_bfree = volume.f_bfree >> scale,
        .f_bavail = volume.f_bavail >> scale,
        .f_files = saturated(volume.f_files),
        .f_ffree = saturated(volume.f_ffree),
        .f_favail = saturated(volume.f_ffree),
        .f_fsid = (uint32_t)volume.f_fsid[0],
        .f_flag = (volume.f_flags & DARWIN_MNT_RDONLY ? DARWIN_ST_RDONLY : 0) |
                  (volume.f_flags & DARWIN_MNT_NOSUID ? DARWIN_ST_NOSUID : 0),
        .f_namemax = NAME_MAX,
    };
    return 0;
}

int darwin_statvfs(const char *path, struct darwin_statvfs *summary) {
    int fd = pin_file(DARWIN_AT_FDCWD, path, 0);
    return fd < 0 ? -1 : close_after(fd, darwin_fstatvfs(fd, summary));
}

// Its requests are each file system's own, and none of the host's knows Apple's.
int darwin_ffsctl(int fd) { return descriptor_is_open(fd) ? darwin_fail(DARWIN_ENOTTY) : -1; }

int darwin_fsctl(const char *path) {
    return darwin_access(path, 0) < 0 ? -1 : darwin_fail(DARWIN_ENOTTY);
}

// For what only HFS+ can do.
int unsupported_on_volume(const char *path) {
    return darwin_access(path, 0) < 0 ? -1 : darwin_fail(DARWIN_ENOTSUP);
}
