#include "system/files/directory.h"

#include "system/descriptors/descriptors.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static void set_reader(struct directory_reader *reader, int fd, off_t position) {
    reader->fd = fd;
    reader->used = reader->filled = 0;
    reader->batch_size = sizeof reader->batch;
    reader->position = position;
}

bool start_reading(struct directory_reader *reader, int fd) {
    set_reader(reader, fd, darwin_lseek(fd, 0, SEEK_CUR));
    return reader->position >= 0;
}

void stop_reading(struct directory_reader *reader) {
    if (reader->used < reader->filled)
        lseek(reader->fd, reader->position, SEEK_SET);
}

static bool names_hidden_descriptor(int directory, const char *name) {
    if (name[0] < '1' || name[0] > '9')
        return false;
    int error = errno;
    struct stat listed, descriptors;
    bool hidden = descriptor_has((int)strtol(name, nullptr, 10), DESCRIPTOR_HIDDEN) &&
                  fstat(directory, &listed) == 0 && stat("/proc/self/fd", &descriptors) == 0 &&
                  listed.st_dev == descriptors.st_dev && listed.st_ino == descriptors.st_ino;
    errno = error;
    return hidden;
}

static int read_batch(struct directory_reader *reader) {
    int error = errno;
    ssize_t length = getdents64(reader->fd, reader->batch, reader->batch_size);
    if (length < 0 && errno != ENOENT) // a directory that has been removed is merely empty
        return errno == ENOTDIR ? darwin_fail(DARWIN_EINVAL) : darwin_fail_from_host();
    errno = error;
    reader->used = 0;
    reader->filled = length > 0 ? length : 0;
    return length > 0;
}

int peek_entry(struct directory_reader *reader, const struct dirent64 **entry) {
    while (true) {
        int status = reader->used < reader->filled ? 1 : read_batch(reader);
        if (status <= 0)
            return status;
        *entry = (const struct dirent64 *)(reader->batch + reader->used);
        if (!names_hidden_descriptor(reader->fd, (*entry)->d_name))
            return 1;
        take_entry(reader);
    }
}

void take_entry(struct directory_reader *reader) {
    const struct dirent64 *entry = (const struct dirent64 *)(reader->batch + reader->used);
    reader->used += entry->d_reclen;
    reader->position = entry->d_off;
}

static size_t entry_to_darwin(const struct dirent64 *host, void *record) {
    size_t length = strlen(host->d_name);
    size_t size = (offsetof(struct darwin_dirent, d_name) + 4 + length + 7) & ~7UL;
    struct darwin_dirent *entry = record;
    if (entry) {
        entry->d_ino = host->d_ino;
        entry->d_seekoff = host->d_off;
        entry->d_reclen = size;
        entry->d_namlen = length;
        entry->d_type = host->d_type;
        memcpy(entry->d_name, host->d_name, length + 1);
    }
    return size;
}

static struct directory_stream *new_stream(int fd, off_t position) {
    struct directory_stream *stream = malloc(sizeof *stream);
    if (stream) {
        set_reader(&stream->reader, fd, position);
        pthread_mutex_init(&stream->lock, nullptr);
    }
    return stream;
}

struct directory_stream *darwin_opendir(const char *path) {
    int fd = darwin_open(path, DARWIN_O_DIRECTORY | DARWIN_O_NONBLOCK | DARWIN_O_CLOEXEC, 0);
    if (fd < 0)
        return nullptr;
    struct directory_stream *stream = new_stream(fd, 0);
    if (!stream)
        close_after(fd, 0);
    return stream;
}

// The flags are about whiteouts and union mounts, which Linux never shows.
struct directory_stream *darwin___opendir2(const char *path, [[maybe_unused]] int flags) {
    return darwin_opendir(path);
}

struct directory_stream *darwin_fdopendir(int fd) {
    struct darwin_stat status;
    if (darwin_fstat(fd, &status) < 0)
        return nullptr;
    if (!S_ISDIR(status.st_mode)) {
        errno = DARWIN_ENOTDIR;
        return nullptr;
    }
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return new_stream(fd, lseek(fd, 0, SEEK_CUR));
}

int darwin_closedir(struct directory_stream *stream) {
    int fd = stream->reader.fd;
    free(stream);
    return darwin_close(fd);
}

int darwin_dirfd(struct directory_stream *stream) {
    return stream ? stream->reader.fd : darwin_fail(DARWIN_EINVAL);
}

int read_entry(struct directory_stream *stream, entry_converter *convert, void *record,
               void **result) {
    const struct dirent64 *host;
    pthread_mutex_lock(&stream->lock);
    int status = peek_entry(&stream->reader, &host);
    if (status > 0) {
        convert(host, record);
        take_entry(&stream->reader);
    }
    pthread_mutex_unlock(&stream->lock);
    *result = status > 0 ? record : nullptr;
    return status < 0 ? errno : 0;
}

int darwin_readdir_r(struct directory_stream *stream, struct darwin_dirent *entry, void **result) {
    return read_entry(stream, entry_to_darwin, entry, result);
}

struct darwin_dirent *darwin_readdir(struct directory_stream *stream) {
    void *result;
    darwin_readdir_r(stream, &stream->entry, &result);
    return result;
}

long darwin_telldir(struct directory_stream *stream) { return stream->reader.position; }

void darwin_seekdir(struct directory_stream *stream, long position) {
    pthread_mutex_lock(&stream->lock);
    if (lseek(stream->reader.fd, position, SEEK_SET) >= 0)
        set_reader(&stream->reader, stream->reader.fd, position);
    pthread_mutex_unlock(&stream->lock);
}

void darwin_rewinddir(struct directory_stream *stream) { darwin_seekdir(stream, 0); }

ssize_t read_entries(int fd, entry_converter *convert, char *buffer, size_t size, off_t *position) {
    struct directory_reader reader;
    if (!start_reading(&reader, fd))
        return -1;
    if (position)
        *position = reader.position;
    // A record grows by a third at most, so one such batch fits and nothing is read twice.
    if (size / 4 * 3 < reader.batch_size)
        reader.batch_size = MAX(size / 4 * 3, sizeof(struct dirent64));
    const struct dirent64 *host;
    size_t used = 0;
    int status;
    while ((status = peek_entry(&reader, &host)) > 0 && convert(host, nullptr) <= size - used) {
        used += convert(host, buffer + used);
        take_entry(&reader);
        if (reader.used == reader.filled)
            break;
    }
    stop_reading(&reader);
    if (used == 0 && status != 0)
        return status < 0 ? -1 : darwin_fail(DARWIN_EINVAL);
    return (ssize_t)used;
}

// The last word of a large buffer says whether the directory is known to have ended.
ssize_t darwin___getdirentries64(int fd, char *buffer, size_t size, off_t *position) {
    enum { LARGE_BUFFER = 1024 };
    uint32_t ended;
    size_t room = size >= LARGE_BUFFER ? size - sizeof ended : size;
    ssize_t used = read_entries(fd, entry_to_darwin, buffer, room, position);
    ended = used == 0;
    if (used >= 0 && room < size)
        memcpy(buffer + room, &ended, sizeof ended);
    return used;
}

int darwin_scandir(const char *path, void ***list, int (*select)(const void *),
                   int (*compare)(const void *, const void *)) {
    return scan_directory(path, entry_to_darwin, list, &(struct entry_sorter){select, compare});
}

int darwin_scandir_b(const char *path, void ***list, void *select, void *compare) {
    struct entry_sorter sorter = {.select_block = select, .compare_block = compare};
    return scan_directory(path, entry_to_darwin, list, &sorter);
}

int darwin_alphasort(const struct darwin_dirent **first, const struct darwin_dirent **second) {
    return strcmp((*first)->d_name, (*second)->d_name);
}
