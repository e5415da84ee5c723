// Darwin's descriptions of a mounted file system.
// sdk: sys/mount.h sys/statvfs.h
#pragma once

#include "system/files/abi.h"

enum {
    DARWIN_MNT_RDONLY = 0x1,
    DARWIN_MNT_SYNCHRONOUS = 0x2,
    DARWIN_MNT_NOEXEC = 0x4,
    DARWIN_MNT_NOSUID = 0x8,
    DARWIN_MNT_NODEV = 0x10,
    DARWIN_MNT_LOCAL = 0x1000,
    DARWIN_MNT_ROOTFS = 0x4000,
    DARWIN_MNT_NOATIME = 0x10000000,
    DARWIN_ST_RDONLY = 0x1,
    DARWIN_ST_NOSUID = 0x2,
};

struct darwin_statfs {
    uint32_t f_bsize;
    int32_t f_iosize;
    uint64_t f_blocks, f_bfree, f_bavail, f_files, f_ffree;
    int32_t f_fsid[2];
    uint32_t f_owner, f_type, f_flags, f_fssubtype;
    char f_fstypename[16], f_mntonname[DARWIN_PATH_MAX], f_mntfromname[DARWIN_PATH_MAX];
    uint32_t f_flags_ext, f_reserved[7];
};

struct darwin_statvfs {
    uint64_t f_bsize, f_frsize;
    uint32_t f_blocks, f_bfree, f_bavail, f_files, f_ffree, f_favail;
    uint64_t f_fsid, f_flag, f_namemax;
};
