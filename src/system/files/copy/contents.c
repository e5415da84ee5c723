// Copying between two open files.
#include "system/files/attributes/xattr.h"
#include "system/files/copy/copy.h"
#include "system/files/metadata.h"
#include "system/files/place.h"

#include <linux/limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = XATTR_SIZE_MAX + XATTR_LIST_MAX, REPORTED_CHUNK = 1 << 20, CHUNK = 1 << 30 };

int report_progress(const struct copy *copy, int what, int stage) {
    struct copy_state *state = copy->state;
    if (!state->callback)
        return DARWIN_COPYFILE_CONTINUE;
    int answer = state->callback(what, stage, state, copy->from, copy->to, state->context);
    if (answer == DARWIN_COPYFILE_QUIT)
        errno = DARWIN_ECANCELED;
    return answer;
}

// The kernel shares blocks where it can. It refuses some pairs, and sees the files of /proc as
// empty.
static ssize_t copy_chunk(int source, int destination, size_t size, char *buffer) {
    ssize_t length = copy_file_range(source, nullptr, destination, nullptr, size, 0);
    if (length > 0)
        return length;
    length = darwin_read(source, buffer, BUFFER_SIZE);
    for (ssize_t done = 0, written; done < length; done += written)
        if ((written = darwin_write(destination, buffer + done, length - done)) < 0)
            return -1;
    return length;
}

static int copy_data(const struct copy *copy, int source, int destination, char *buffer) {
    size_t chunk = copy->state->callback ? REPORTED_CHUNK : CHUNK;
    ssize_t length;
    copy->state->copied = 0;
    while ((length = copy_chunk(source, destination, chunk, buffer)) > 0) {
        copy->state->copied += length;
        if (report_progress(copy, DARWIN_COPYFILE_COPY_DATA, DARWIN_COPYFILE_PROGRESS) ==
            DARWIN_COPYFILE_QUIT)
            return -1;
    }
    if (length < 0)
        return -1;
    // Whatever the destination held beyond the copy goes, unless it is a pipe or a device.
    off_t end = lseek(destination, 0, SEEK_CUR);
    return end >= 0 && ftruncate(destination, end) < 0 && errno != EINVAL ? darwin_fail_from_host()
                                                                          : 0;
}

static int copy_attribute(const struct copy *copy, int source, int destination, char *value) {
    const char *name = copy->state->attribute_name;
    int answer = report_progress(copy, DARWIN_COPYFILE_COPY_XATTR, DARWIN_COPYFILE_START);
    if (answer == DARWIN_COPYFILE_CONTINUE) {
        ssize_t size = darwin_fgetxattr(source, name, value, XATTR_SIZE_MAX, 0, 0);
        if (size < 0 || darwin_fsetxattr(destination, name, value, size, 0, 0) < 0)
            return errno == DARWIN_ENOTSUP ? 0 : -1;
        answer = report_progress(copy, DARWIN_COPYFILE_COPY_XATTR, DARWIN_COPYFILE_FINISH);
    }
    return answer == DARWIN_COPYFILE_QUIT ? -1 : 0;
}

static int copy_attributes(const struct copy *copy, int source, int destination, char *buffer) {
    ssize_t size = darwin_flistxattr(source, buffer, XATTR_LIST_MAX, 0);
    int result = size < 0 && errno != DARWIN_ENOTSUP ? -1 : 0;
    for (ssize_t at = 0; at < size && result == 0; at += (ssize_t)strlen(buffer + at) + 1) {
        copy->state->attribute_name = buffer + at;
        result = copy_attribute(copy, source, destination, buffer + XATTR_LIST_MAX);
    }
    copy->state->attribute_name = nullptr;
    return result;
}

// As on Darwin, what the caller may not set is left as it is.
static void copy_status(const struct copy *copy, const struct darwin_stat *status,
                        int destination) {
    const struct copy_state *state = copy->state;
    bool same_owner =
        !state->leaves_owner && darwin_fchown(destination, status->st_uid, status->st_gid) == 0;
    bool is_clone = copy->flags & CLONING;
    bool keeps_set_id = state->keeps_set_id || (same_owner && !is_clone);
    if (!S_ISLNK(status->st_mode)) // the host shows every link as open to all
        darwin_fchmod(destination,
                      status->st_mode & (keeps_set_id ? ALLPERMS : ACCESSPERMS | S_ISVTX));
    darwin_futimens(destination,
                    (struct darwin_timespec[]){status->st_atimespec, status->st_mtimespec});
    darwin_fchflags(destination, status->st_flags);
}

int copy_contents(const struct copy *copy, int source, int destination) {
    struct darwin_stat status;
    char *buffer = darwin_fstat(source, &status) < 0 ? nullptr : malloc(BUFFER_SIZE);
    if (!buffer)
        return -1;
    int result = 0;
    if ((copy->flags & DARWIN_COPYFILE_DATA) && !S_ISDIR(status.st_mode) &&
        !S_ISLNK(status.st_mode))
        result = copy_data(copy, source, destination, buffer);
    if (result == 0 && (copy->flags & DARWIN_COPYFILE_XATTR))
        result = copy_attributes(copy, source, destination, buffer);
    if (result == 0 && (copy->flags & DARWIN_COPYFILE_STAT))
        copy_status(copy, &status, destination);
    free(buffer);
    return result;
}
