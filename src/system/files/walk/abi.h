// Darwin's fts, ftw, glob and wordexp.
// sdk: sys/stat.h fts.h ftw.h glob.h wordexp.h
#pragma once

#include "system/files/abi.h"

enum {
    DARWIN_FTS_COMFOLLOW = 0x1,
    DARWIN_FTS_LOGICAL = 0x2,
    DARWIN_FTS_NOSTAT = 0x8,
    DARWIN_FTS_SEEDOT = 0x20,
    DARWIN_FTS_XDEV = 0x40,
    DARWIN_FTS_COMFOLLOWDIR = 0x400,
    DARWIN_FTS_NOSTAT_TYPE = 0x800,
    DARWIN_FTS_OPTIONMASK = 0xcff,
    DARWIN_FTS_NAMEONLY = 0x100,
    DARWIN_FTS_PHYSICAL = 0x10,
};

enum {
    DARWIN_FTS_D = 1,
    DARWIN_FTS_DC = 2,
    DARWIN_FTS_DEFAULT = 3,
    DARWIN_FTS_DNR = 4,
    DARWIN_FTS_DOT = 5,
    DARWIN_FTS_DP = 6,
    DARWIN_FTS_F = 8,
    DARWIN_FTS_INIT = 9,
    DARWIN_FTS_NS = 10,
    DARWIN_FTS_NSOK = 11,
    DARWIN_FTS_SL = 12,
    DARWIN_FTS_SLNONE = 13,
};

enum {
    DARWIN_FTS_AGAIN = 1,
    DARWIN_FTS_FOLLOW = 2,
    DARWIN_FTS_NOINSTR = 3,
    DARWIN_FTS_SKIP = 4,
};

enum {
    DARWIN_FTS_ROOTPARENTLEVEL = -1,
    DARWIN_FTS_ROOTLEVEL = 0,
};

struct darwin__ftsent {
    struct darwin__ftsent *fts_cycle, *fts_parent, *fts_link;
    long fts_number;
    void *fts_pointer;
    char *fts_accpath, *fts_path;
    int fts_errno, fts_symfd;
    uint16_t fts_pathlen, fts_namelen;
    uint64_t fts_ino;
    int32_t fts_dev;
    uint16_t fts_nlink;
    int16_t fts_level;
    uint16_t fts_info, fts_flags, fts_instr;
    struct darwin_stat *fts_statp;
    char fts_name[1];
};

enum {
    DARWIN_FTW_F = 0,
    DARWIN_FTW_D = 1,
    DARWIN_FTW_DNR = 2,
    DARWIN_FTW_DP = 3,
    DARWIN_FTW_NS = 4,
    DARWIN_FTW_SL = 5,
    DARWIN_FTW_SLN = 6,
};

enum {
    DARWIN_FTW_PHYS = 0x1,
    DARWIN_FTW_MOUNT = 0x2,
    DARWIN_FTW_DEPTH = 0x4,
    DARWIN_FTW_CHDIR = 0x8,
};

enum {
    DARWIN_GLOB_APPEND = 0x1,
    DARWIN_GLOB_DOOFFS = 0x2,
    DARWIN_GLOB_ERR = 0x4,
    DARWIN_GLOB_MARK = 0x8,
    DARWIN_GLOB_NOCHECK = 0x10,
    DARWIN_GLOB_NOSORT = 0x20,
    DARWIN_GLOB_ALTDIRFUNC = 0x40,
    DARWIN_GLOB_BRACE = 0x80,
    DARWIN_GLOB_MAGCHAR = 0x100,
    DARWIN_GLOB_NOMAGIC = 0x200,
    DARWIN_GLOB_QUOTE = 0x400,
    DARWIN_GLOB_TILDE = 0x800,
    DARWIN_GLOB_LIMIT = 0x1000,
    DARWIN_GLOB_NOESCAPE = 0x2000,
};

enum {
    DARWIN_GLOB_NOSPACE = -1,
    DARWIN_GLOB_ABORTED = -2,
    DARWIN_GLOB_NOMATCH = -3,
    DARWIN_GLOB_NOSYS = -4,
};

struct darwin_glob_t {
    size_t gl_pathc;
    int gl_matchc;
    size_t gl_offs;
    int gl_flags;
    char **gl_pathv;
    int (*gl_errfunc)(const char *path, int error);
    void (*gl_closedir)(void *directory);
    struct darwin_dirent *(*gl_readdir)(void *directory);
    void *(*gl_opendir)(const char *path);
    int (*gl_lstat)(const char *path, struct darwin_stat *status);
    int (*gl_stat)(const char *path, struct darwin_stat *status);
};

enum {
    DARWIN_WRDE_APPEND = 0x1,
    DARWIN_WRDE_DOOFFS = 0x2,
    DARWIN_WRDE_NOCMD = 0x4,
    DARWIN_WRDE_REUSE = 0x8,
    DARWIN_WRDE_SHOWERR = 0x10,
    DARWIN_WRDE_UNDEF = 0x20,
};

enum {
    DARWIN_WRDE_BADCHAR = 1,
    DARWIN_WRDE_BADVAL = 2,
    DARWIN_WRDE_CMDSUB = 3,
    DARWIN_WRDE_NOSPACE = 4,
    DARWIN_WRDE_NOSYS = 5,
    DARWIN_WRDE_SYNTAX = 6,
};
