#include "system/files/place.h"
#include "system/files/walk/fts.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct position {
    int base, level;
};

typedef int visitor(const char *path, const struct darwin_stat *status, int kind,
                    struct position *position);

enum { NOT_REPORTED = -1 };

static int kind_to_report(struct tree_walk *walk, tree_entry *entry, int flags) {
    switch (entry->fts_info) {
    case DARWIN_FTS_D:
        if (flags & DARWIN_FTW_DEPTH)
            return NOT_REPORTED;
        if (darwin_faccessat(DARWIN_AT_FDCWD, entry->fts_path, R_OK, DARWIN_AT_EACCESS) == 0)
            return DARWIN_FTW_D;
        darwin_fts_set(walk, entry, DARWIN_FTS_SKIP);
        return DARWIN_FTW_DNR;
    case DARWIN_FTS_DP:
        return flags & DARWIN_FTW_DEPTH ? DARWIN_FTW_DP : NOT_REPORTED;
    case DARWIN_FTS_DC:
        return NOT_REPORTED;
    case DARWIN_FTS_DNR:
        return DARWIN_FTW_DNR;
    case DARWIN_FTS_NS:
        return DARWIN_FTW_NS;
    case DARWIN_FTS_SL:
        return DARWIN_FTW_SL;
    case DARWIN_FTS_SLNONE:
        return DARWIN_FTW_SLN;
    default:
        return DARWIN_FTW_F;
    }
}

// `home` is the working directory, if the visitor is to run in the entry's own.
static int report(const tree_entry *entry, int kind, visitor *visit, int home) {
    const char *slash = strrchr(entry->fts_path, '/');
    struct position position = {slash ? (int)(slash + 1 - entry->fts_path) : 0, entry->fts_level};
    if (home >= 0 && slash && position.base < DARWIN_PATH_MAX) {
        char directory[DARWIN_PATH_MAX];
        snprintf(directory, sizeof directory, "%.*s", position.base, entry->fts_path);
        if (chdir(directory) < 0)
            return darwin_fail_from_host();
    }
    int result = visit(entry->fts_path, entry->fts_statp, kind, &position);
    return home >= 0 && fchdir(home) < 0 ? darwin_fail_from_host() : result;
}

static int report_all(struct tree_walk *walk, visitor *visit, int flags, int home) {
    int result = 0;
    for (tree_entry *entry; result == 0 && (entry = darwin_fts_read(walk));) {
        if (entry->fts_info == DARWIN_FTS_NS && entry->fts_level == DARWIN_FTS_ROOTLEVEL)
            return darwin_fail(entry->fts_errno);
        int kind = kind_to_report(walk, entry, flags);
        if (kind != NOT_REPORTED)
            result = report(entry, kind, visit, home);
    }
    return result;
}

int darwin_nftw(const char *path, visitor *visit, int descriptor_limit, int flags) {
    if (descriptor_limit < 1)
        return darwin_fail(DARWIN_EINVAL);
    int options = (flags & DARWIN_FTW_PHYS ? DARWIN_FTS_PHYSICAL : DARWIN_FTS_LOGICAL) |
                  (flags & DARWIN_FTW_MOUNT ? DARWIN_FTS_XDEV : 0);
    int home = -1;
    if ((flags & DARWIN_FTW_CHDIR) && (home = pin_file(DARWIN_AT_FDCWD, ".", 0)) < 0)
        return -1;
    struct tree_walk *walk = darwin_fts_open((const char *[]){path, nullptr}, options, nullptr);
    int result = walk ? report_all(walk, visit, flags, home) : -1;
    if (walk)
        darwin_fts_close(walk);
    return home < 0 ? result : close_after(home, result);
}

// Its visitor just ignores the fourth argument.
int darwin_ftw(const char *path, visitor *visit, int descriptor_limit) {
    return darwin_nftw(path, visit, descriptor_limit, 0);
}
