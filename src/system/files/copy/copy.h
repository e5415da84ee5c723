// Copying files. Flags are COPYFILE_ ones, and errors are Darwin's.
#pragma once

#include "system/files/copy/abi.h"
#include "system/files/files.h"

#include <sys/stat.h>

// What a copyfile_state_t points at.
struct copy_state {
    int source, destination; // descriptors
    char *source_path, *destination_path;
    int (*callback)(int what, int stage, struct copy_state *state, const char *from, const char *to,
                    void *context);
    void *context;
    off_t copied;
    const char *attribute_name;
    bool was_cloned, keeps_set_id;
    bool leaves_owner;
};

enum { CLONING = DARWIN_COPYFILE_CLONE | DARWIN_COPYFILE_CLONE_FORCE };

static inline bool is_copyable(const struct darwin_stat *status) {
    return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode) || S_ISLNK(status->st_mode);
}

#define NEW_COPY_STATE {.source = -2, .destination = -2}

struct copy {
    const char *from, *to; // null for fcopyfile
    unsigned flags;
    struct copy_state *state;
};

// Asks the program's callback, if it has one. Sets errno if the answer is COPYFILE_QUIT.
int report_progress(const struct copy *copy, int what, int stage);

// Copies the data, attributes and status that the flags ask for.
int copy_contents(const struct copy *copy, int source, int destination);

int darwin_copyfile(const char *from, const char *to, struct copy_state *state, unsigned flags);

struct removal_state;
enum { REMOVE_RECURSIVELY = 0x1 };
int darwin_removefile(const char *path, struct removal_state *state, unsigned flags);

// A path that leads where the pair does, for as long as the descriptor is open.
bool path_from_directory(int directory, const char *path, char joined[DARWIN_PATH_MAX]);
