#include "frameworks/core_services/tree_watch.h"

#include "frameworks/core_foundation/base.h"
#include "frameworks/core_foundation/paths.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct translation changes[] = {
    {FS_CREATED, IN_CREATE},   {FS_REMOVED, IN_DELETE},  {FS_RENAMED, IN_MOVED_FROM},
    {FS_RENAMED, IN_MOVED_TO}, {FS_MODIFIED, IN_MODIFY}, {FS_METADATA_MODIFIED, IN_ATTRIB},
};

enum { WATCHED = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_ATTRIB };

static struct hidden_descriptor inotify = {.closes_on_fork = true};

// In order of number, which is the order in which Linux gives them out.
static struct watch {
    int number;
    char *folder;
} *watches;
static size_t watch_count;

static int compare_numbers(const void *number, const void *watch) {
    return COMPARE(*(const int *)number, ((const struct watch *)watch)->number);
}

static struct watch *find_watch(int number) {
    return watches ? bsearch(&number, watches, watch_count, sizeof *watches, compare_numbers)
                   : nullptr;
}

// A folder that is gone or cannot be read is no failure: it has nothing to tell us.
static bool watch_folder(const char *folder) {
    int number = inotify_add_watch(inotify.number, folder,
                                   WATCHED | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK);
    if (number < 0)
        return errno != ENOSPC && errno != ENOMEM;
    struct watch *watch = find_watch(number);
    if (watch) {
        free(watch->folder);
    } else {
        watches = cf_resize(watches, watch_count + 1, sizeof *watches);
        watch = &watches[watch_count++];
    }
    *watch = (struct watch){number, cf_copy_text(folder, strlen(folder))};
    return true;
}

static uint32_t kind_of(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return FS_IS_FILE;
    return S_ISDIR(status.st_mode)   ? FS_IS_FOLDER
           : S_ISLNK(status.st_mode) ? FS_IS_SYMLINK
                                     : FS_IS_FILE;
}

static int is_real_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int may_be_subfolder(const struct dirent *entry) {
    return entry->d_type != DT_REG && is_real_entry(entry);
}

// What a new folder holds was made before its watch could see it, so that is reported here. A
// listing is read whole, so that a deep tree needs only one descriptor.
static bool watch_tree(const struct tree_client *client, const char *folder, bool is_new) {
    if (!client->wants(folder))
        return true;
    bool is_complete = watch_folder(folder);
    struct dirent **entries;
    int count = scandir(folder, &entries, is_new ? is_real_entry : may_be_subfolder, nullptr);
    if (count < 0)
        return is_complete && !errno_is_shortage();
    for (int i = 0; i < count; i++) {
        char *path = path_in_folder(folder, entries[i]->d_name);
        uint32_t kind = kind_of(path);
        if (is_new)
            client->report(path, FS_CREATED | kind);
        is_complete = is_complete && (kind != FS_IS_FOLDER || watch_tree(client, path, is_new));
        free(path);
        free(entries[i]);
    }
    free(entries);
    return is_complete;
}

void tree_watch_forget() {
    watches = nullptr;
    watch_count = 0;
}

bool tree_watch_add(const struct tree_client *client, const char *root) {
    if (!inotify.number && !descriptor_hide(&inotify, inotify_init1(IN_NONBLOCK | IN_CLOEXEC)))
        return false;
    for (const char *slash = root; slash; slash = strchr(slash + 1, '/')) {
        char *above = cf_copy_text(root, slash == root ? 1 : slash - root);
        bool is_watched = watch_folder(above);
        free(above);
        if (!is_watched)
            return false;
    }
    return watch_tree(client, root, false);
}

// Drops the watches that are not wanted, and those in the folder `gone` unless that is null.
static void drop_watches(const struct tree_client *client, const char *gone) {
    size_t kept = 0;
    for (const struct watch *watch = watches; watch < watches + watch_count; watch++) {
        if (gone ? !path_is_within(watch->folder, gone) : client->wants(watch->folder)) {
            watches[kept++] = *watch;
        } else {
            inotify_rm_watch(inotify.number, watch->number);
            free(watch->folder);
        }
    }
    watch_count = kept;
}

void tree_watch_prune(const struct tree_client *client) { drop_watches(client, nullptr); }

static void follow_folder(const struct tree_client *client, const char *path, uint32_t mask) {
    if (mask & (IN_DELETE | IN_MOVED_FROM))
        drop_watches(client, path);
    else if (mask & (IN_CREATE | IN_MOVED_TO) && !watch_tree(client, path, mask & IN_CREATE))
        client->report(path, FS_MUST_SCAN_SUBFOLDERS | FS_USER_DROPPED);
}

static void take_event(const struct tree_client *client, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) {
        watch_tree(client, "/", false);
        client->report("/", FS_MUST_SCAN_SUBFOLDERS | FS_KERNEL_DROPPED);
    }
    const struct watch *watch = find_watch(event->wd);
    if (!watch || !event->len) // what happens to a folder itself is told by its parent too
        return;
    char *path = path_in_folder(watch->folder, event->name);
    uint32_t kind = event->mask & IN_ISDIR ? FS_IS_FOLDER : kind_of(path);
    client->report(path, flags_to_darwin(TABLE(changes), event->mask) | kind);
    if (event->mask & IN_ISDIR)
        follow_folder(client, path, event->mask);
    free(path);
}

void tree_watch_read(const struct tree_client *client) {
    alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size;
         inotify.number && (size = read(inotify.number, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            take_event(client, event);
            at += sizeof *event + event->len;
        }
    }
}

void tree_watch_wait(int milliseconds) {
    poll(&(struct pollfd){inotify.number, POLLIN}, 1, milliseconds);
}
