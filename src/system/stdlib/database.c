// ndbm.h. The file is a log of changes, which opening replays into a sorted array. That is not the
// format that Darwin writes, so its files are refused.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DBM_INSERT = 0, DELETED = -1 };

static const char signature[16] = "mydyld ndbm 1\n";

struct datum {
    void *bytes;
    size_t size;
};

// The same in the file and in memory.
struct record {
    int32_t key_size, value_size; // DELETED, if that is the change
    char key_and_value[];
};

struct database {
    int fd, error;
    bool is_writable;
    off_t end;
    struct record **records;
    size_t count, capacity, cursor;
};

static size_t size_of(const struct record *record) {
    return sizeof *record + record->key_size + (record->value_size > 0 ? record->value_size : 0);
}

static struct datum key_of(struct record *record) {
    return (struct datum){record->key_and_value, record->key_size};
}

// Finds where a key is, or would go.
static bool find(const struct database *database, struct datum key, size_t *place) {
    size_t low = 0, high = database->count;
    while (low < high) {
        *place = (low + high) / 2;
        struct datum other = key_of(database->records[*place]);
        long order = key.size - other.size;
        if (!order && !(order = memcmp(key.bytes, other.bytes, key.size)))
            return true;
        if (order < 0)
            high = *place;
        else
            low = *place + 1;
    }
    *place = low;
    return false;
}

// Also makes room for it in the array, so that applying it cannot fail.
static struct record *new_record(struct database *database, const struct record *sizes) {
    if (database->count == database->capacity) {
        void *grown = reallocarray(database->records, 2 * database->count + 16, sizeof(void *));
        if (!grown)
            return nullptr;
        database->records = grown;
        database->capacity = 2 * database->count + 16;
    }
    struct record *record = malloc(size_of(sizes));
    if (record)
        *record = *sizes;
    return record;
}

// Takes over a record that lies at the end of the file.
static void apply(struct database *database, struct record *record) {
    size_t place;
    bool exists = find(database, key_of(record), &place), stays = record->value_size != DELETED;
    struct record **slot = database->records + place;
    database->end += size_of(record);
    if (exists)
        free(*slot);
    if (exists != stays) {
        memmove(slot + stays, slot + exists, (database->count - place - exists) * sizeof *slot);
        database->count += stays - exists;
        if (place < database->cursor)
            database->cursor += stays - exists;
    }
    if (stays)
        *slot = record;
    else
        free(record);
}

static bool read_at_end(const struct database *database, void *bytes, size_t size) {
    return darwin_pread(database->fd, bytes, size, database->end) == (ssize_t)size;
}

// A write that falls short is taken back, so that later ones follow a whole record.
static bool write_at_end(const struct database *database, const void *bytes, size_t size) {
    ssize_t written = darwin_pwrite(database->fd, bytes, size, database->end);
    if (written >= 0 && (size_t)written < size && ftruncate(database->fd, database->end) == 0)
        errno = DARWIN_ENOSPC;
    return written == (ssize_t)size;
}

static int replay(struct database *database) {
    struct stat file;
    char found[sizeof signature];
    if (fstat(database->fd, &file))
        return darwin_fail_from_host();
    if (!file.st_size && database->is_writable && !write_at_end(database, signature, sizeof found))
        return -1;
    if (file.st_size &&
        (!read_at_end(database, found, sizeof found) || memcmp(found, signature, sizeof found)))
        return darwin_fail(DARWIN_EFTYPE);
    for (database->end = sizeof signature; database->end < file.st_size;) {
        struct record sizes;
        if (!read_at_end(database, &sizes, sizeof sizes) || sizes.key_size < 0 ||
            sizes.value_size < DELETED || (off_t)size_of(&sizes) > file.st_size - database->end)
            return darwin_fail(DARWIN_EFTYPE);
        struct record *record = new_record(database, &sizes);
        if (!record || !read_at_end(database, record, size_of(&sizes))) {
            free(record);
            return -1;
        }
        apply(database, record);
    }
    return 0;
}

void darwin_dbm_close(struct database *database) {
    int saved_errno = errno;
    darwin_close(database->fd);
    while (database->count)
        free(database->records[--database->count]);
    free(database->records);
    free(database);
    errno = saved_errno;
}

struct database *darwin_dbm_open(const char *name, int flags, int mode) {
    char *path;
    struct database *database = calloc(1, sizeof *database);
    if (!database || asprintf(&path, "%s.db", name) < 0) {
        free(database);
        return nullptr;
    }
    database->is_writable = flags & DARWIN_O_ACCMODE;
    flags = (flags & ~DARWIN_O_ACCMODE) | (database->is_writable ? DARWIN_O_RDWR : 0);
    database->fd = darwin_open(path, flags | DARWIN_O_CLOEXEC, mode);
    free(path);
    if (database->fd >= 0 && replay(database) == 0)
        return database;
    darwin_dbm_close(database);
    return nullptr;
}

static int note_error(struct database *database, int error) {
    return darwin_fail(database->error = error);
}

// With no value, deletes the key.
static int change(struct database *database, struct datum key, const struct datum *value) {
    if (!database->is_writable)
        return note_error(database, DARWIN_EPERM);
    if (key.size > INT32_MAX || (value && value->size > INT32_MAX))
        return note_error(database, DARWIN_EINVAL);
    struct record *record =
        new_record(database, &(struct record){key.size, value ? (int)value->size : DELETED});
    if (!record)
        return note_error(database, DARWIN_ENOMEM);
    memcpy(record->key_and_value, key.bytes, key.size);
    if (value)
        memcpy(record->key_and_value + key.size, value->bytes, value->size);
    if (!write_at_end(database, record, size_of(record))) {
        free(record);
        return note_error(database, errno);
    }
    apply(database, record);
    return 0;
}

int darwin_dbm_store(struct database *database, struct datum key, struct datum value, int how) {
    return how == DBM_INSERT && find(database, key, &(size_t){}) ? 1
                                                                 : change(database, key, &value);
}

int darwin_dbm_delete(struct database *database, struct datum key) {
    return find(database, key, &(size_t){}) ? change(database, key, nullptr) : -1;
}

struct datum darwin_dbm_fetch(struct database *database, struct datum key) {
    size_t place;
    if (!find(database, key, &place))
        return (struct datum){};
    struct record *record = database->records[place];
    return (struct datum){record->key_and_value + record->key_size, record->value_size};
}

struct datum darwin_dbm_nextkey(struct database *database) {
    if (database->cursor >= database->count)
        return (struct datum){};
    return key_of(database->records[database->cursor++]);
}

struct datum darwin_dbm_firstkey(struct database *database) {
    database->cursor = 0;
    return darwin_dbm_nextkey(database);
}

int darwin_dbm_dirfno(struct database *database) { return database->fd; }
int darwin_dbm_error(struct database *database) { return database->error; }
int darwin_dbm_clearerr(struct database *database) { return database->error = 0; }
