// Follows changes throughout trees of folders. inotify watches one folder at a time, so each folder
// gets a watch as it appears, and so does each above a root, which shows the root come and go.
// The caller makes one call at a time.
#pragma once

#include <stdint.h>

// The values of FSEventStreamEventFlags.
enum fs_event_flag {
    FS_MUST_SCAN_SUBFOLDERS = 0x1,
    FS_USER_DROPPED = 0x2,
    FS_KERNEL_DROPPED = 0x4,
    FS_HISTORY_DONE = 0x10,
    FS_ROOT_CHANGED = 0x20,
    FS_CREATED = 0x100,
    FS_REMOVED = 0x200,
    FS_METADATA_MODIFIED = 0x400,
    FS_RENAMED = 0x800,
    FS_MODIFIED = 0x1000,
    FS_IS_FILE = 0x10000,
    FS_IS_FOLDER = 0x20000,
    FS_IS_SYMLINK = 0x40000,
};

struct tree_client {
    bool (*wants)(const char *folder);
    void (*report)(const char *path, uint32_t flags);
};

// False if watches, descriptors or memory ran out.
bool tree_watch_add(const struct tree_client *client, const char *root);

// Gives up the folders that are no longer wanted.
void tree_watch_prune(const struct tree_client *client);

// For the child of a fork, which has none of its parent's watches.
void tree_watch_forget();

// Reports all that has happened so far.
void tree_watch_read(const struct tree_client *client);

// May be called at any time after a tree has been added. -1 is no limit.
void tree_watch_wait(int milliseconds);
