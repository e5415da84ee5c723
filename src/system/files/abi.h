// Darwin's types and constants for files and directories. File types, permission bits, flock's
// operations and struct iovec are the same as Linux's.
// sdk: fcntl.h sys/stat.h sys/param.h unistd.h stdio.h dirent.h
#pragma once

#include "system/time/abi.h"

#include <stddef.h>
#include <stdint.h>

enum {
    DARWIN_PATH_MAX = 1024,
    DARWIN_PIPE_BUF = 512,
    DARWIN__POSIX_VDISABLE = 255,
};

enum {
    DARWIN_O_RDONLY = 0,
    DARWIN_O_WRONLY = 0x1,
    DARWIN_O_RDWR = 0x2,
    DARWIN_O_ACCMODE = 0x3,
    DARWIN_O_NONBLOCK = 0x4,
    DARWIN_O_APPEND = 0x8,
    DARWIN_O_SHLOCK = 0x10,
    DARWIN_O_EXLOCK = 0x20,
    DARWIN_O_ASYNC = 0x40,
    DARWIN_O_SYNC = 0x80,
    DARWIN_O_NOFOLLOW = 0x100,
    DARWIN_O_CREAT = 0x200,
    DARWIN_O_TRUNC = 0x400,
    DARWIN_O_EXCL = 0x800,
    DARWIN_O_RESOLVE_BENEATH = 0x1000,
    DARWIN_O_EVTONLY = 0x8000,
    DARWIN_O_NOCTTY = 0x20000,
    DARWIN_O_DIRECTORY = 0x100000,
    DARWIN_O_SYMLINK = 0x200000,
    DARWIN_O_DSYNC = 0x400000,
    DARWIN_O_CLOEXEC = 0x1000000,
    DARWIN_O_NOFOLLOW_ANY = 0x20000000,
    DARWIN_O_EXEC = 0x40000000,
};

enum {
    DARWIN_AT_FDCWD = -2,
    DARWIN_AT_EACCESS = 0x10,
    DARWIN_AT_SYMLINK_NOFOLLOW = 0x20,
    DARWIN_AT_SYMLINK_FOLLOW = 0x40,
    DARWIN_AT_REMOVEDIR = 0x80,
    DARWIN_AT_REALDEV = 0x200,
    DARWIN_AT_FDONLY = 0x400,
    DARWIN_AT_SYMLINK_NOFOLLOW_ANY = 0x800,
};

enum {
    DARWIN_SEEK_HOLE = 3,
    DARWIN_SEEK_DATA = 4,
    DARWIN_UTIME_NOW = -1,
    DARWIN_UTIME_OMIT = -2,
};

enum {
    DARWIN_RENAME_SECLUDE = 0x1,
    DARWIN_RENAME_SWAP = 0x2,
    DARWIN_RENAME_EXCL = 0x4,
    DARWIN_RENAME_NOFOLLOW_ANY = 0x10,
};

enum {
    DARWIN_UF_NODUMP = 0x1,
    DARWIN_UF_IMMUTABLE = 0x2,
    DARWIN_UF_APPEND = 0x4,
    DARWIN_UF_OPAQUE = 0x8,
    DARWIN_UF_COMPRESSED = 0x20,
    DARWIN_UF_HIDDEN = 0x8000,
    DARWIN_SF_ARCHIVED = 0x10000,
    DARWIN_SF_IMMUTABLE = 0x20000,
    DARWIN_SF_APPEND = 0x40000,
    DARWIN_SF_RESTRICTED = 0x80000,
    DARWIN_SF_NOUNLINK = 0x100000,
};

enum {
    DARWIN_F_DUPFD = 0,
    DARWIN_F_GETFD = 1,
    DARWIN_F_SETFD = 2,
    DARWIN_F_GETFL = 3,
    DARWIN_F_SETFL = 4,
    DARWIN_F_GETOWN = 5,
    DARWIN_F_SETOWN = 6,
    DARWIN_F_GETLK = 7,
    DARWIN_F_SETLK = 8,
    DARWIN_F_SETLKW = 9,
    DARWIN_F_SETLKWTIMEOUT = 10,
    DARWIN_F_FLUSH_DATA = 40,
    DARWIN_F_PREALLOCATE = 42,
    DARWIN_F_SETSIZE = 43,
    DARWIN_F_RDADVISE = 44,
    DARWIN_F_RDAHEAD = 45,
    DARWIN_F_NOCACHE = 48,
    DARWIN_F_GETPATH = 50,
    DARWIN_F_FULLFSYNC = 51,
    DARWIN_F_GLOBAL_NOCACHE = 55,
    DARWIN_F_DUPFD_CLOEXEC = 67,
    DARWIN_F_SETNOSIGPIPE = 73,
    DARWIN_F_GETNOSIGPIPE = 74,
    DARWIN_F_BARRIERFSYNC = 85,
    DARWIN_F_OFD_SETLK = 90,
    DARWIN_F_OFD_SETLKW = 91,
    DARWIN_F_OFD_GETLK = 92,
    DARWIN_F_OFD_SETLKWTIMEOUT = 93,
    DARWIN_F_PUNCHHOLE = 99,
    DARWIN_F_GETPATH_NOFIRMLINK = 102,
};

enum {
    DARWIN_F_RDLCK = 1,
    DARWIN_F_UNLCK = 2,
    DARWIN_F_WRLCK = 3,
};

enum {
    DARWIN_F_PEOFPOSMODE = 3,
    DARWIN_F_VOLPOSMODE = 4,
};

struct darwin_flock {
    int64_t l_start, l_len;
    int32_t l_pid;
    int16_t l_type, l_whence;
};

struct darwin_flocktimeout {
    struct darwin_flock fl;
    struct darwin_timespec timeout;
};

struct darwin_radvisory {
    int64_t ra_offset;
    int32_t ra_count;
};

struct darwin_fstore {
    uint32_t fst_flags;
    int32_t fst_posmode;
    int64_t fst_offset, fst_length, fst_bytesalloc;
};

struct darwin_fpunchhole {
    uint32_t fp_flags, reserved;
    int64_t fp_offset, fp_length;
};

struct darwin_stat {
    int32_t st_dev;
    uint16_t st_mode, st_nlink;
    uint64_t st_ino;
    uint32_t st_uid, st_gid;
    int32_t st_rdev;
    struct darwin_timespec st_atimespec, st_mtimespec, st_ctimespec, st_birthtimespec;
    int64_t st_size, st_blocks;
    int32_t st_blksize;
    uint32_t st_flags, st_gen;
    int32_t st_lspare;
    int64_t st_qspare[2];
};

struct darwin_dirent {
    uint64_t d_ino, d_seekoff;
    uint16_t d_reclen, d_namlen;
    uint8_t d_type;
    char d_name[DARWIN_PATH_MAX];
};

enum {
    DARWIN__PC_LINK_MAX = 1,
    DARWIN__PC_MAX_CANON = 2,
    DARWIN__PC_MAX_INPUT = 3,
    DARWIN__PC_NAME_MAX = 4,
    DARWIN__PC_PATH_MAX = 5,
    DARWIN__PC_PIPE_BUF = 6,
    DARWIN__PC_CHOWN_RESTRICTED = 7,
    DARWIN__PC_NO_TRUNC = 8,
    DARWIN__PC_VDISABLE = 9,
    DARWIN__PC_NAME_CHARS_MAX = 10,
    DARWIN__PC_CASE_SENSITIVE = 11,
    DARWIN__PC_CASE_PRESERVING = 12,
    DARWIN__PC_EXTENDED_SECURITY_NP = 13,
    DARWIN__PC_AUTH_OPAQUE_NP = 14,
    DARWIN__PC_2_SYMLINKS = 15,
    DARWIN__PC_ALLOC_SIZE_MIN = 16,
    DARWIN__PC_ASYNC_IO = 17,
    DARWIN__PC_FILESIZEBITS = 18,
    DARWIN__PC_PRIO_IO = 19,
    DARWIN__PC_REC_INCR_XFER_SIZE = 20,
    DARWIN__PC_REC_MAX_XFER_SIZE = 21,
    DARWIN__PC_REC_MIN_XFER_SIZE = 22,
    DARWIN__PC_REC_XFER_ALIGN = 23,
    DARWIN__PC_SYMLINK_MAX = 24,
    DARWIN__PC_SYNC_IO = 25,
    DARWIN__PC_XATTR_SIZE_BITS = 26,
    DARWIN__PC_MIN_HOLE_SIZE = 27,
};
