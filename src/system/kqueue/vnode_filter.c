// The filters that inotify serves: EVFILT_VNODE, and EVFILT_READ and EVFILT_WRITE on a regular
// file. inotify's events are coarser than Darwin's notes, so a file's size and link count tell them
// apart.
#include "system/descriptors/host.h"
#include "system/kqueue/queue.h"

#include <limits.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_CHANGES = IN_MODIFY | IN_ATTRIB | IN_MOVE_SELF,
    ENTRY_CHANGES = IN_CREATE | IN_DELETE | IN_MOVE,
    DIRECTORY_CHANGES = ENTRY_CHANGES | IN_ATTRIB | IN_MOVE_SELF,
};

static int add_watch(struct kqueue *queue, int descriptor, const char *suffix, uint32_t changes) {
    char path[sizeof(struct descriptor_link) + sizeof "/.."];
    snprintf(path, sizeof path, "%s%s", link_to_descriptor(descriptor).path, suffix);
    return inotify_add_watch(queue->file_changes.number, path, changes | IN_MASK_ADD);
}

// Knotes on one file share a watch.
static void release_watch(struct kqueue *queue, int watch) {
    if (watch <= 0)
        return;
    struct knote *knote;
    TAILQ_FOREACH(knote, &queue->vnodes, filter_link) {
        if (knote->vnode.watch == watch || knote->vnode.parent_watch == watch)
            return;
    }
    inotify_rm_watch(queue->file_changes.number, watch);
}

// While a directory is open, only its parent hears of its removal.
static void watch_parent(struct kqueue *queue, struct knote *knote) {
    int previous = knote->vnode.parent_watch;
    knote->vnode.parent_watch =
        add_watch(queue, knote->registered.ident, "/..", IN_DELETE | IN_MOVED_TO);
    release_watch(queue, previous);
}

static uint32_t notes_of_own_change(struct knote *knote, uint32_t change) {
    struct vnode_state *vnode = &knote->vnode;
    struct stat now;
    if (change & IN_MOVE_SELF)
        return DARWIN_NOTE_RENAME;
    if (change & IN_UNMOUNT)
        return DARWIN_NOTE_REVOKE;
    if (!(change & (IN_MODIFY | IN_ATTRIB)) || fstat(knote->registered.ident, &now) != 0)
        return 0;
    if (change & IN_MODIFY) {
        off_t growth = now.st_size - vnode->size;
        vnode->size = now.st_size;
        if (growth < 0)
            return DARWIN_NOTE_ATTRIB; // truncation sets an attribute
        return growth ? DARWIN_NOTE_WRITE | DARWIN_NOTE_EXTEND : DARWIN_NOTE_WRITE;
    }
    nlink_t links = vnode->links;
    if (vnode->is_directory || now.st_nlink == links)
        return DARWIN_NOTE_ATTRIB;
    vnode->links = now.st_nlink;
    return now.st_nlink < links ? DARWIN_NOTE_DELETE | DARWIN_NOTE_LINK : DARWIN_NOTE_LINK;
}

static uint32_t notes_of_removal(struct knote *knote) {
    struct stat now;
    if (!knote->vnode.links || fstat(knote->registered.ident, &now) != 0 || now.st_nlink)
        return 0;
    knote->vnode.links = 0;
    return DARWIN_NOTE_DELETE | DARWIN_NOTE_LINK;
}

static uint32_t notes_of(struct knote *knote, const struct inotify_event *change) {
    if (change->mask & IN_Q_OVERFLOW)
        return DARWIN_NOTE_WRITE | notes_of_removal(knote);
    if (change->wd != knote->vnode.watch)
        return change->wd == knote->vnode.parent_watch ? notes_of_removal(knote) : 0;
    if (!change->len)
        return notes_of_own_change(knote, change->mask);
    if (!(change->mask & ENTRY_CHANGES))
        return 0;
    return change->mask & IN_ISDIR ? DARWIN_NOTE_WRITE | DARWIN_NOTE_LINK : DARWIN_NOTE_WRITE;
}

static void spread(struct kqueue *queue, const struct inotify_event *change) {
    struct knote *knote;
    TAILQ_FOREACH(knote, &queue->vnodes, filter_link) {
        uint32_t notes = notes_of(knote, change);
        if (notes & DARWIN_NOTE_RENAME && knote->vnode.is_directory)
            watch_parent(queue, knote);
        if (knote->filter == &vnode_filter)
            notes &= knote->registered.fflags;
        knote->vnode.notes |= notes;
        if (notes)
            knote_set_active(queue, knote, true);
    }
}

void vnodes_read_changes(struct kqueue *queue) {
    alignas(struct inotify_event) char buffer[16 * (sizeof(struct inotify_event) + NAME_MAX)];
    long size;
    while ((size = read(queue->file_changes.number, buffer, sizeof buffer)) > 0) {
        for (long offset = 0; offset < size;) {
            const struct inotify_event *change = (const void *)(buffer + offset);
            spread(queue, change);
            offset += sizeof *change + change->len;
        }
    }
}

static int watch(struct kqueue *queue, struct knote *knote, const struct stat *file) {
    if (!queue->file_changes.number) {
        int error = queue_adopt(queue, &queue->file_changes,
                                inotify_init1(IN_CLOEXEC | IN_NONBLOCK), 0, TOKEN_FILE_CHANGES);
        if (error)
            return error;
    }
    vnodes_read_changes(queue); // what happened earlier is not for this knote
    struct vnode_state *vnode = &knote->vnode;
    *vnode = (struct vnode_state){
        .is_directory = S_ISDIR(file->st_mode), .size = file->st_size, .links = file->st_nlink};
    vnode->watch = add_watch(queue, knote->registered.ident, "",
                             vnode->is_directory ? DIRECTORY_CHANGES : FILE_CHANGES);
    if (vnode->watch < 0)
        return errno == ENOSPC ? DARWIN_ENOMEM : errno_to_darwin(errno);
    TAILQ_INSERT_TAIL(&queue->vnodes, knote, filter_link);
    if (vnode->is_directory)
        watch_parent(queue, knote);
    return 0;
}

static void detach(struct kqueue *queue, struct knote *knote) {
    TAILQ_REMOVE(&queue->vnodes, knote, filter_link);
    release_watch(queue, knote->vnode.watch);
    release_watch(queue, knote->vnode.parent_watch);
}

static int attach_vnode(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    struct stat file;
    if (fstat(change->ident, &file) != 0)
        return DARWIN_EBADF;
    if (S_ISSOCK(file.st_mode) || descriptor_has(change->ident, DESCRIPTOR_KQUEUE))
        return DARWIN_EINVAL;
    return watch(queue, knote, &file);
}

static int touch_vnode(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    vnodes_read_changes(queue);
    knote->registered.fflags = change->fflags;
    return 0;
}

static bool collect_notes(struct kqueue *, struct knote *knote,
                          [[maybe_unused]] uint32_t host_events, kevent_record *event) {
    event->fflags = knote->vnode.notes;
    if (event->flags & DARWIN_EV_CLEAR)
        knote->vnode.notes = 0;
    return event->fflags;
}

const struct filter vnode_filter = {attach_vnode, touch_vnode, detach, collect_notes,
                                    .takes_descriptor = true};

// A regular file can always be written, and can be read until its end.
static int64_t amount_ready(const struct knote *knote) {
    int descriptor = knote->registered.ident;
    struct stat file;
    if (knote->registered.filter == DARWIN_EVFILT_WRITE)
        return 1;
    return fstat(descriptor, &file) == 0 ? file.st_size - lseek(descriptor, 0, SEEK_CUR) : 0;
}

static int touch_file(struct kqueue *queue, struct knote *knote, const kevent_record *) {
    knote_set_active(queue, knote, amount_ready(knote) != 0);
    return 0;
}

static int attach_file(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    struct stat file;
    if (fstat(change->ident, &file) != 0 || !S_ISREG(file.st_mode) ||
        change->filter == DARWIN_EVFILT_EXCEPT)
        return DARWIN_EINVAL;
    int error = queue_need_doorbell(queue);
    if (!error)
        error = watch(queue, knote, &file);
    return error ? error : touch_file(queue, knote, change);
}

static bool collect_amount(struct kqueue *, struct knote *knote,
                           [[maybe_unused]] uint32_t host_events, kevent_record *event) {
    event->data = amount_ready(knote);
    return event->data;
}

const struct filter regular_file_filter = {attach_file, touch_file, detach, collect_amount,
                                           .takes_descriptor = true};
