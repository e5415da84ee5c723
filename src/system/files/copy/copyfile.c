#include "system/files/attributes/xattr.h"
#include "system/files/copy/copy.h"
#include "system/files/place.h"
#include "system/files/walk/fts.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { APPLE_DOUBLE = DARWIN_COPYFILE_PACK | DARWIN_COPYFILE_UNPACK };

static bool is_same_file(const struct darwin_stat *first, const struct darwin_stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

static int examine(const char *path, bool nofollow, struct darwin_stat *status) {
    return (nofollow ? darwin_lstat : darwin_stat)(path, status);
}

// Which of the parts asked for there is anything of to copy.
static int check(int source, unsigned flags) {
    bool has_attributes = darwin_flistxattr(source, nullptr, 0, 0) > 0;
    return has_attributes ? (int)(flags & DARWIN_COPYFILE_XATTR) : 0;
}

static int make_link(const struct copy *copy) {
    char target[PATH_MAX];
    ssize_t length = darwin_readlink(copy->from, target, sizeof target - 1);
    if (length < 0)
        return -1;
    target[length] = '\0';
    return darwin_symlink(target, copy->to);
}

// Until its status is copied, the owner may write to the copy, whatever the original allows.
static int open_destination(const struct copy *copy, const struct darwin_stat *original) {
    bool exclusive = copy->flags & DARWIN_COPYFILE_EXCL;
    int flags =
        DARWIN_O_CLOEXEC | (copy->flags & DARWIN_COPYFILE_NOFOLLOW_DST ? DARWIN_O_NOFOLLOW : 0);
    int mode = (original->st_mode & ACCESSPERMS) | S_IWUSR;
    if (S_ISREG(original->st_mode) || S_ISCHR(original->st_mode)) {
        flags |= DARWIN_O_CREAT | (exclusive ? DARWIN_O_EXCL : 0);
        flags |= copy->flags & DARWIN_COPYFILE_DATA ? DARWIN_O_WRONLY : DARWIN_O_RDONLY;
        return darwin_open(copy->to, flags, mode);
    }
    bool is_link = S_ISLNK(original->st_mode);
    int made = is_link ? make_link(copy) : darwin_mkdir(copy->to, mode | S_IRWXU);
    if (made < 0 && (exclusive || errno != DARWIN_EEXIST))
        return -1;
    if (is_link)
        return pin_file(DARWIN_AT_FDCWD, copy->to, DARWIN_AT_SYMLINK_NOFOLLOW);
    return darwin_open(copy->to, flags | DARWIN_O_DIRECTORY, 0);
}

static int copy_opened(const struct copy *copy, int source, const struct darwin_stat *original) {
    struct darwin_stat existing;
    if (examine(copy->to, copy->flags & DARWIN_COPYFILE_NOFOLLOW_DST, &existing) == 0 &&
        is_same_file(original, &existing))
        return copy->flags & DARWIN_COPYFILE_EXCL ? darwin_fail(DARWIN_EEXIST) : 0;
    if (copy->flags & DARWIN_COPYFILE_UNLINK)
        darwin_unlink(copy->to);
    int destination = open_destination(copy, original);
    if (destination < 0 || close_after(destination, copy_contents(copy, source, destination)) < 0)
        return -1;
    copy->state->was_cloned = copy->flags & CLONING;
    if (copy->flags & DARWIN_COPYFILE_MOVE)
        darwin_unlinkat(DARWIN_AT_FDCWD, copy->from,
                        S_ISDIR(original->st_mode) ? DARWIN_AT_REMOVEDIR : 0);
    return 0;
}

static int copy_one(const struct copy *copy) {
    struct darwin_stat original;
    bool nofollow = copy->flags & DARWIN_COPYFILE_NOFOLLOW_SRC;
    if (examine(copy->from, nofollow, &original) < 0)
        return -1;
    if (!is_copyable(&original) && strcmp(copy->from, "/dev/null") != 0)
        return darwin_fail(DARWIN_ENOTSUP);
    int source = darwin_open(copy->from, DARWIN_O_CLOEXEC | (nofollow ? DARWIN_O_SYMLINK : 0), 0);
    if (source < 0)
        return -1;
    if (copy->flags & DARWIN_COPYFILE_CHECK)
        return close_after(source, check(source, copy->flags));
    return close_after(source, copy_opened(copy, source, &original));
}

// A directory is made on the way down, and gets its status on the way back up.
static int copy_entry(struct copy copy, struct tree_walk *walk, tree_entry *entry) {
    int what = DARWIN_COPYFILE_RECURSE_FILE;
    if (entry->fts_info == DARWIN_FTS_D) {
        what = DARWIN_COPYFILE_RECURSE_DIR;
        copy.flags &= ~DARWIN_COPYFILE_STAT;
    } else if (entry->fts_info == DARWIN_FTS_DP) {
        what = DARWIN_COPYFILE_RECURSE_DIR_CLEANUP;
        copy.flags &= DARWIN_COPYFILE_STAT | DARWIN_COPYFILE_NOFOLLOW_DST;
    } else if (entry->fts_errno) {
        what = DARWIN_COPYFILE_RECURSE_ERROR;
    }

    int answer = entry->fts_errno ? DARWIN_COPYFILE_CONTINUE
                                  : report_progress(&copy, what, DARWIN_COPYFILE_START);
    if (answer == DARWIN_COPYFILE_SKIP && what == DARWIN_COPYFILE_RECURSE_DIR) {
        darwin_fts_set(walk, entry, DARWIN_FTS_SKIP);
        darwin_fts_read(walk);
    }
    if (answer == DARWIN_COPYFILE_CONTINUE) {
        bool failed = (entry->fts_errno ? darwin_fail(entry->fts_errno) : copy_one(&copy)) < 0;
        if (failed && !copy.state->callback)
            return -1;
        answer =
            report_progress(&copy, what, failed ? DARWIN_COPYFILE_ERR : DARWIN_COPYFILE_FINISH);
    }
    return answer == DARWIN_COPYFILE_QUIT ? -1 : 0;
}

// As with cp -R, the tree goes inside a destination that is already a directory.
static int copy_tree(const struct copy *tree) {
    struct darwin_stat status;
    const char *slash = strrchr(tree->from, '/');
    bool goes_inside = darwin_stat(tree->to, &status) == 0 && S_ISDIR(status.st_mode);
    size_t shared = !goes_inside ? strlen(tree->from) : slash ? (size_t)(slash - tree->from) : 0;
    int options = DARWIN_FTS_PHYSICAL |
                  (tree->flags & DARWIN_COPYFILE_NOFOLLOW_SRC ? 0 : DARWIN_FTS_COMFOLLOW);
    struct tree_walk *walk =
        darwin_fts_open((const char *[]){tree->from, nullptr}, options, nullptr);
    if (!walk)
        return -1;
    int result = 0;
    for (tree_entry *entry; result == 0 && (entry = darwin_fts_read(walk));) {
        char to[2 * DARWIN_PATH_MAX];
        const char *rest = entry->fts_path + shared;
        snprintf(to, sizeof to, "%s%s%s", tree->to, *rest && *rest != '/' ? "/" : "", rest);
        unsigned links = entry->fts_level > 0 ? DARWIN_COPYFILE_NOFOLLOW_SRC : 0;
        result = copy_entry((struct copy){entry->fts_path, to, tree->flags | links, tree->state},
                            walk, entry);
    }
    darwin_fts_close(walk);
    return result;
}

int darwin_copyfile(const char *from, const char *to, struct copy_state *state, unsigned flags) {
    struct copy_state own = NEW_COPY_STATE;
    state = state ? state : &own;
    if (flags & CLONING)
        flags |= DARWIN_COPYFILE_ALL | DARWIN_COPYFILE_EXCL | DARWIN_COPYFILE_NOFOLLOW_SRC;
    struct copy copy = {from ? from : state->source_path, to ? to : state->destination_path, flags,
                        state};
    bool recursive = flags & DARWIN_COPYFILE_RECURSIVE;
    if (!copy.from || (!copy.to && (recursive || !(flags & DARWIN_COPYFILE_CHECK))) ||
        (recursive && (flags & (DARWIN_COPYFILE_MOVE | DARWIN_COPYFILE_UNLINK))))
        return darwin_fail(DARWIN_EINVAL);
    if (flags & APPLE_DOUBLE)
        return darwin_fail(DARWIN_ENOTSUP);
    return recursive ? copy_tree(&copy) : copy_one(&copy);
}

int darwin_fcopyfile(int source, int destination, struct copy_state *state, unsigned flags) {
    struct copy_state own = NEW_COPY_STATE;
    struct darwin_stat status;
    state = state ? state : &own;
    if (source < 0 || destination < 0)
        return darwin_fail(DARWIN_EINVAL);
    if (darwin_fstat(source, &status) < 0)
        return -1;
    if ((flags & APPLE_DOUBLE) || !is_copyable(&status))
        return darwin_fail(DARWIN_ENOTSUP);
    state->source = source;
    state->destination = destination;
    if (flags & DARWIN_COPYFILE_CHECK)
        return check(source, flags);
    return copy_contents(&(struct copy){.flags = flags, .state = state}, source, destination);
}
