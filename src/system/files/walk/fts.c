// It never changes directory, so an entry's fts_accpath is always its fts_path.
#include "system/files/walk/fts.h"

#include "system/blocks/blocks.h"
#include "system/files/directory.h"
#include "system/files/place.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The first two members are those of Darwin's FTS.
struct tree_walk {
    tree_entry *current;  // alive, with its later siblings and the same of each ancestor
    tree_entry *children; // of the current entry, if fts_children has read them
    int options;
    int32_t root_device;
    tree_comparator *compare;
    struct block *compare_block;
};

static tree_entry *new_entry(tree_entry *parent, const char *name) {
    bool is_root = !parent || parent->fts_level < DARWIN_FTS_ROOTLEVEL;
    size_t prefix = is_root ? 0 : parent->fts_pathlen, length = strlen(name);
    if (prefix && parent->fts_path[prefix - 1] == '/')
        prefix--;
    size_t status_offset = (sizeof(tree_entry) + length + 7) & ~7UL;
    tree_entry *entry = calloc(1, status_offset + sizeof(struct darwin_stat) + prefix + length + 2);
    if (!entry)
        return nullptr;
    entry->fts_parent = parent;
    entry->fts_level = parent ? parent->fts_level + 1 : DARWIN_FTS_ROOTPARENTLEVEL;
    entry->fts_instr = DARWIN_FTS_NOINSTR;
    entry->fts_statp = (struct darwin_stat *)((char *)entry + status_offset);
    entry->fts_namelen = length;
    memcpy((char *)entry + offsetof(tree_entry, fts_name), name, length);

    char *end = entry->fts_accpath = entry->fts_path = (char *)(entry->fts_statp + 1);
    if (!is_root)
        end = stpcpy(mempcpy(end, parent->fts_path, prefix), "/");
    entry->fts_pathlen = stpcpy(end, name) - entry->fts_path;
    return entry;
}

static void free_siblings(tree_entry *entry) {
    for (tree_entry *next; entry; entry = next) {
        next = entry->fts_link;
        free(entry);
    }
}

static int kind_of(mode_t mode) {
    if (S_ISDIR(mode))
        return DARWIN_FTS_D;
    return S_ISLNK(mode) ? DARWIN_FTS_SL : S_ISREG(mode) ? DARWIN_FTS_F : DARWIN_FTS_DEFAULT;
}

static int examine_directory(tree_entry *entry) {
    if (entry->fts_level > DARWIN_FTS_ROOTLEVEL && is_dot_or_dot_dot(entry->fts_name))
        return DARWIN_FTS_DOT;
    for (tree_entry *above = entry->fts_parent; above->fts_parent; above = above->fts_parent) {
        if (above->fts_ino == entry->fts_ino && above->fts_dev == entry->fts_dev) {
            entry->fts_cycle = above;
            return DARWIN_FTS_DC;
        }
    }
    return DARWIN_FTS_D;
}

// Returns the entry's fts_info.
static int examine(const struct tree_walk *walk, tree_entry *entry, bool follow) {
    struct darwin_stat *status = entry->fts_statp;
    follow |= walk->options & DARWIN_FTS_LOGICAL;
    if ((follow ? darwin_stat : darwin_lstat)(entry->fts_path, status) < 0) {
        int error = errno;
        if (follow && darwin_lstat(entry->fts_path, status) == 0)
            return DARWIN_FTS_SLNONE;
        entry->fts_errno = error;
        *status = (struct darwin_stat){};
        return DARWIN_FTS_NS;
    }
    entry->fts_ino = status->st_ino;
    entry->fts_dev = status->st_dev;
    entry->fts_nlink = status->st_nlink;
    return S_ISDIR(status->st_mode) ? examine_directory(entry) : kind_of(status->st_mode);
}

static int examine_listed(const struct tree_walk *walk, tree_entry *entry, int type) {
    bool may_be_directory = type == DT_DIR || type == DT_UNKNOWN ||
                            (type == DT_LNK && (walk->options & DARWIN_FTS_LOGICAL));
    if (may_be_directory || !(walk->options & (DARWIN_FTS_NOSTAT | DARWIN_FTS_NOSTAT_TYPE)))
        return examine(walk, entry, false);
    return walk->options & DARWIN_FTS_NOSTAT_TYPE ? kind_of(DTTOIF(type)) : DARWIN_FTS_NSOK;
}

static int compare_entries(const void *first, const void *second, void *context) {
    const struct tree_walk *walk = context;
    struct block *block = walk->compare_block;
    if (!block)
        return walk->compare(first, second);
    return ((int (*)(void *, const void *, const void *))block->invoke)(block, first, second);
}

// Without the memory to sort them, the entries keep their order.
static tree_entry *sorted(struct tree_walk *walk, tree_entry *list, size_t count) {
    bool wanted = count > 1 && (walk->compare || walk->compare_block);
    tree_entry **array = wanted ? calloc(count, sizeof *array) : nullptr;
    if (!array)
        return list;
    for (size_t i = 0; i < count; i++, list = list->fts_link)
        array[i] = list;
    qsort_r(array, count, sizeof *array, compare_entries, walk);
    for (list = nullptr; count--; list = array[count])
        array[count]->fts_link = list;
    free(array);
    return list;
}

// A directory that has been swapped since it was examined, for a link say, is not entered.
static struct directory_stream *open_directory(const tree_entry *directory) {
    struct directory_stream *stream = darwin_opendir(directory->fts_path);
    struct darwin_stat status;
    if (!stream || (darwin_fstat(stream->reader.fd, &status) == 0 &&
                    status.st_ino == directory->fts_ino && status.st_dev == directory->fts_dev))
        return stream;
    darwin_closedir(stream);
    errno = DARWIN_ENOENT;
    return nullptr;
}

// Sets errno, to 0 if all is well.
static tree_entry *read_children(struct tree_walk *walk, tree_entry *directory) {
    struct directory_stream *stream = open_directory(directory);
    if (!stream)
        return nullptr;
    tree_entry *list = nullptr, **end = &list;
    const struct dirent64 *listed;
    size_t count = 0;
    int status;
    for (; (status = peek_entry(&stream->reader, &listed)) > 0; take_entry(&stream->reader)) {
        if (is_dot_or_dot_dot(listed->d_name) && !(walk->options & DARWIN_FTS_SEEDOT))
            continue;
        if (!(*end = new_entry(directory, listed->d_name)))
            break;
        (*end)->fts_info = examine_listed(walk, *end, listed->d_type);
        end = &(*end)->fts_link;
        count++;
    }
    int error = status ? errno : 0;
    darwin_closedir(stream);
    if (error)
        free_siblings(list);
    list = error ? nullptr : sorted(walk, list, count);
    errno = error;
    return list;
}

int darwin_fts_close(struct tree_walk *walk) {
    free_siblings(walk->children);
    for (tree_entry *entry = walk->current, *parent; entry; entry = parent) {
        parent = entry->fts_parent;
        free_siblings(entry);
    }
    darwin__Block_release(walk->compare_block);
    free(walk);
    return 0;
}

static bool follows_root(const struct tree_walk *walk, const char *path) {
    struct darwin_stat status;
    return (walk->options & DARWIN_FTS_COMFOLLOW) ||
           ((walk->options & DARWIN_FTS_COMFOLLOWDIR) && darwin_stat(path, &status) == 0 &&
            S_ISDIR(status.st_mode));
}

// The walk starts at a placeholder, whose siblings are the roots.
static bool add_roots(struct tree_walk *walk, const char *const *paths) {
    tree_entry *parent = walk->current = new_entry(nullptr, "");
    tree_entry *start = parent ? new_entry(parent, "") : nullptr;
    if (!start)
        return false;
    walk->current = start;
    start->fts_info = DARWIN_FTS_INIT;
    size_t count = 0;
    for (tree_entry *last = start; paths[count]; count++) {
        if (!(last = last->fts_link = new_entry(parent, paths[count])))
            return false;
        last->fts_info = examine(walk, last, follows_root(walk, paths[count]));
    }
    start->fts_link = sorted(walk, start->fts_link, count);
    return true;
}

static struct tree_walk *open_walk(const char *const *paths, struct tree_walk settings) {
    if (settings.options & ~DARWIN_FTS_OPTIONMASK) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    struct tree_walk *walk = malloc(sizeof *walk);
    if (!walk)
        return nullptr;
    *walk = settings;
    walk->compare_block = darwin__Block_copy(settings.compare_block);
    if (add_roots(walk, paths))
        return walk;
    darwin_fts_close(walk);
    return nullptr;
}

struct tree_walk *darwin_fts_open(const char *const *paths, int options, tree_comparator *compare) {
    return open_walk(paths, (struct tree_walk){.options = options, .compare = compare});
}

struct tree_walk *darwin_fts_open_b(const char *const *paths, int options, struct block *compare) {
    return open_walk(paths, (struct tree_walk){.options = options, .compare_block = compare});
}

// Until it is visited, a root's name is its whole path.
static void shorten_name(tree_entry *root) {
    const char *slash = strrchr(root->fts_path, '/');
    if (!slash || strcmp(root->fts_path, "/") == 0)
        return;
    root->fts_namelen = strlen(slash + 1);
    memcpy((char *)root + offsetof(tree_entry, fts_name), slash + 1, root->fts_namelen + 1);
}

static tree_entry *visit(struct tree_walk *walk, tree_entry *entry) {
    if (entry->fts_instr == DARWIN_FTS_FOLLOW) {
        entry->fts_info = examine(walk, entry, true);
        entry->fts_instr = DARWIN_FTS_NOINSTR;
    }
    if (entry->fts_level == DARWIN_FTS_ROOTLEVEL) {
        walk->root_device = entry->fts_dev;
        shorten_name(entry);
    }
    return walk->current = entry;
}

static tree_entry *enter(struct tree_walk *walk, tree_entry *directory, bool skip) {
    tree_entry *children = walk->children;
    walk->children = nullptr;
    directory->fts_info = DARWIN_FTS_DP;
    if (skip || ((walk->options & DARWIN_FTS_XDEV) && directory->fts_dev != walk->root_device)) {
        free_siblings(children);
        return directory;
    }
    if (children || (children = read_children(walk, directory)))
        return visit(walk, children);
    if ((directory->fts_errno = errno))
        directory->fts_info = DARWIN_FTS_DNR;
    return directory;
}

static tree_entry *advance(struct tree_walk *walk, tree_entry *entry) {
    tree_entry *parent = entry->fts_parent;
    do {
        tree_entry *next = entry->fts_link;
        free(entry);
        entry = next;
    } while (entry && entry->fts_instr == DARWIN_FTS_SKIP);
    if (entry)
        return visit(walk, entry);
    if (parent->fts_level == DARWIN_FTS_ROOTPARENTLEVEL) {
        free(parent);
        errno = 0;
        return walk->current = nullptr;
    }
    parent->fts_info = DARWIN_FTS_DP;
    return walk->current = parent;
}

tree_entry *darwin_fts_read(struct tree_walk *walk) {
    tree_entry *entry = walk->current;
    if (!entry)
        return nullptr;
    int instruction = entry->fts_instr;
    entry->fts_instr = DARWIN_FTS_NOINSTR;
    bool is_link = entry->fts_info == DARWIN_FTS_SL || entry->fts_info == DARWIN_FTS_SLNONE;
    if (instruction == DARWIN_FTS_AGAIN || (instruction == DARWIN_FTS_FOLLOW && is_link)) {
        entry->fts_info = examine(walk, entry, instruction == DARWIN_FTS_FOLLOW);
        return visit(walk, entry);
    }
    if (entry->fts_info == DARWIN_FTS_D)
        return enter(walk, entry, instruction == DARWIN_FTS_SKIP);
    return advance(walk, entry);
}

tree_entry *darwin_fts_children(struct tree_walk *walk, int instruction) {
    tree_entry *entry = walk->current;
    errno = instruction && instruction != DARWIN_FTS_NAMEONLY ? DARWIN_EINVAL : 0;
    if (errno || !entry)
        return nullptr;
    if (entry->fts_info == DARWIN_FTS_INIT)
        return entry->fts_link;
    if (entry->fts_info != DARWIN_FTS_D)
        return nullptr;
    free_siblings(walk->children);
    return walk->children = read_children(walk, entry);
}

int darwin_fts_set(struct tree_walk *, tree_entry *entry, int instruction) {
    if (instruction < 0 || instruction > DARWIN_FTS_SKIP) {
        errno = DARWIN_EINVAL;
        return 1;
    }
    entry->fts_instr = instruction;
    return 0;
}
