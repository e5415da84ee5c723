// The constants are those of removefile.h.
#include "system/files/copy/copy.h"
#include "system/files/place.h"
#include "system/files/walk/fts.h"

#include <stdlib.h>

enum { KEEP_PARENT = 0x2, OVERWRITING_FLAGS = 0x7c, CROSS_MOUNTS = 0x80 };
enum { PROCEED, SKIP, STOP };

// Each callback's context has the next key.
enum key {
    CONFIRM_CALLBACK = 1,
    ERROR_CALLBACK = 3,
    ERROR_NUMBER = 5,
    STATUS_CALLBACK,
    KEY_LIMIT = 8
};

struct removal_state {
    void *values[KEY_LIMIT];
    int error;
    _Atomic bool is_cancelled;
};

struct removal_state *darwin_removefile_state_alloc() {
    return calloc(1, sizeof(struct removal_state));
}

int darwin_removefile_state_free(struct removal_state *state) {
    free(state);
    return 0;
}

int darwin_removefile_state_get(const struct removal_state *state, uint32_t key, void *value) {
    if (key == 0 || key >= KEY_LIMIT)
        return darwin_fail(DARWIN_EINVAL);
    if (key == ERROR_NUMBER)
        *(int *)value = state->error;
    else
        *(void **)value = state->values[key];
    return 0;
}

int darwin_removefile_state_set(struct removal_state *state, uint32_t key, void *value) {
    if (key == 0 || key >= KEY_LIMIT)
        return darwin_fail(DARWIN_EINVAL);
    if (key == ERROR_NUMBER)
        state->error = *(int *)value;
    else
        state->values[key] = value;
    return 0;
}

int darwin_removefile_cancel(struct removal_state *state) {
    if (!state)
        return darwin_fail(DARWIN_EINVAL);
    state->is_cancelled = true;
    return 0;
}

static int ask(struct removal_state *state, enum key key, const char *path, int otherwise) {
    int (*callback)(struct removal_state *, const char *, void *) = state->values[key];
    return callback ? callback(state, path, state->values[key + 1]) : otherwise;
}

// Returns an error number that ends the removal, or 0; sets *stop if the program wants it to end.
static int remove_entry(struct removal_state *state, const tree_entry *entry, bool *stop) {
    bool is_directory = entry->fts_info == DARWIN_FTS_DP || entry->fts_info == DARWIN_FTS_DNR;
    if (darwin_unlinkat(DARWIN_AT_FDCWD, entry->fts_path, is_directory ? DARWIN_AT_REMOVEDIR : 0) ==
        0) {
        *stop = ask(state, STATUS_CALLBACK, entry->fts_path, PROCEED) == STOP;
        return 0;
    }
    state->error = errno;
    return ask(state, ERROR_CALLBACK, entry->fts_path, STOP) == STOP ? state->error : 0;
}

static int remove_all(struct tree_walk *walk, struct removal_state *state, unsigned flags) {
    int error = 0;
    bool stop = false;
    for (tree_entry *entry; !error && !stop && (entry = darwin_fts_read(walk));) {
        if (state->is_cancelled)
            return DARWIN_ECANCELED;
        bool entering = entry->fts_info == DARWIN_FTS_D;
        if (entry->fts_info != DARWIN_FTS_DP)
            entry->fts_number = ask(state, CONFIRM_CALLBACK, entry->fts_path, PROCEED);
        stop = entry->fts_number == STOP;
        bool is_kept =
            entry->fts_number != PROCEED || ((flags & KEEP_PARENT) && entry->fts_level == 0);
        if (entering && (entry->fts_number == SKIP || !(flags & REMOVE_RECURSIVELY)))
            darwin_fts_set(walk, entry, DARWIN_FTS_SKIP);
        else if (!entering && !is_kept)
            error = remove_entry(state, entry, &stop);
    }
    return error;
}

int darwin_removefile(const char *path, struct removal_state *state, unsigned flags) {
    struct removal_state own = {};
    if (!path)
        return darwin_fail(DARWIN_EINVAL);
    if (flags & OVERWRITING_FLAGS)
        return darwin_fail(DARWIN_ENOTSUP);
    int options =
        DARWIN_FTS_PHYSICAL | DARWIN_FTS_NOSTAT | (flags & CROSS_MOUNTS ? 0 : DARWIN_FTS_XDEV);
    struct tree_walk *walk = darwin_fts_open((const char *[]){path, nullptr}, options, nullptr);
    if (!walk)
        return -1;
    int error = remove_all(walk, state ? state : &own, flags);
    darwin_fts_close(walk);
    return error ? darwin_fail(error) : 0;
}

int darwin_removefileat(int directory, const char *path, struct removal_state *state,
                        unsigned flags) {
    char joined[DARWIN_PATH_MAX];
    return path_from_directory(directory, path, joined) ? darwin_removefile(joined, state, flags)
                                                        : -1;
}
