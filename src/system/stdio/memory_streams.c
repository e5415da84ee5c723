// Streams on memory: fmemopen's is fixed, open_memstream's and open_wmemstream's grow.
#include "system/files/abi.h"
#include "system/stdio/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

// Sizes count units: bytes, or wide characters for open_wmemstream.
struct memory_file {
    char *bytes;
    size_t capacity, length, position;
    bool is_binary, is_appending;
    size_t unit;
    char **published_bytes;
    size_t *published_length;
    struct conversion_state conversion;
    char own_bytes[];
};

static void *refuse(int darwin_error) {
    errno = darwin_error;
    return nullptr;
}

static int64_t seek_up_to(struct memory_file *file, int64_t offset, int whence, size_t limit) {
    size_t origins[] = {[SEEK_SET] = 0, [SEEK_CUR] = file->position, [SEEK_END] = file->length};
    size_t target = origins[whence] + offset;
    if (target > limit)
        return darwin_fail(DARWIN_EINVAL);
    return file->position = target;
}

static int free_file(void *file) {
    free(file);
    return 0;
}

static int read_fixed(void *cookie, char *out, int size) {
    struct memory_file *file = cookie;
    size_t count = MIN((size_t)size, file->length - MIN(file->length, file->position));
    memcpy(out, file->bytes + file->position, count);
    file->position += count;
    return count;
}

static int write_fixed(void *cookie, const char *bytes, int size) {
    struct memory_file *file = cookie;
    if (file->is_appending)
        file->position = file->length;
    size_t count = MIN((size_t)size, file->capacity - file->position);
    if (count == 0)
        return darwin_fail(DARWIN_ENOSPC);
    memcpy(file->bytes + file->position, bytes, count);
    file->position += count;
    file->length = MAX(file->length, file->position);
    if (!file->is_binary && file->length < file->capacity)
        file->bytes[file->length] = '\0';
    return count;
}

static int64_t seek_fixed(void *cookie, int64_t offset, int whence) {
    struct memory_file *file = cookie;
    return seek_up_to(file, offset, whence, file->capacity);
}

darwin_FILE *darwin_fmemopen(char *bytes, size_t size, const char *mode) {
    int flags = open_flags_of_mode(mode);
    if (flags < 0 || size == 0 || size > INT64_MAX ||
        (!bytes && (flags & DARWIN_O_ACCMODE) != DARWIN_O_RDWR))
        return refuse(DARWIN_EINVAL);
    struct memory_file *file = calloc(1, sizeof *file + (bytes ? 0 : size));
    darwin_FILE *stream =
        file ? darwin_funopen(file, read_fixed, write_fixed, seek_fixed, free_file) : nullptr;
    if (!stream) {
        free(file);
        return nullptr;
    }
    file->bytes = bytes ? bytes : file->own_bytes;
    file->capacity = size;
    file->is_binary = strchr(mode, 'b');
    file->is_appending = flags & DARWIN_O_APPEND;
    if (flags & DARWIN_O_TRUNC)
        file->bytes[0] = '\0';
    else if (flags & DARWIN_O_APPEND)
        file->length = file->position = strnlen(file->bytes, size);
    else
        file->length = size;
    // Unbuffered, so that a write that does not fit fails at once.
    stream->_flags = stream_flags_of(flags) | DARWIN___SNBF;
    return stream;
}

static void publish(const struct memory_file *file) {
    *file->published_bytes = file->bytes;
    *file->published_length = MIN(file->length, file->position);
}

// All that lies past the length is zero, and there is always one such unit.
static bool store(struct memory_file *file, const void *units, size_t count) {
    size_t end = file->position + count;
    if (end >= file->capacity) {
        size_t capacity = MAX(end + 1, 2 * file->capacity);
        char *grown = reallocarray(file->bytes, capacity, file->unit);
        if (!grown)
            return false;
        memset(grown + file->capacity * file->unit, 0, (capacity - file->capacity) * file->unit);
        file->bytes = grown;
        file->capacity = capacity;
    }
    memcpy(file->bytes + file->position * file->unit, units, count * file->unit);
    file->position = end;
    file->length = MAX(file->length, end);
    publish(file);
    return true;
}

static int write_growing(void *file, const char *bytes, int size) {
    return store(file, bytes, size) ? size : -1;
}

static int write_wide(void *cookie, const char *bytes, int size) {
    struct memory_file *file = cookie;
    darwin_wchar_t character;
    size_t length = darwin_mbrtowc_l(&character, bytes, size, &file->conversion, locale_current());
    if (length == CONVERSION_INCOMPLETE)
        return size;
    if (length == CONVERSION_INVALID || !store(file, &character, 1))
        return -1;
    return MAX(length, 1);
}

static int64_t seek_growing(void *file, int64_t offset, int whence) {
    int64_t position = seek_up_to(file, offset, whence, INT64_MAX);
    publish(file);
    return position;
}

static darwin_FILE *open_growing(char **bytes, size_t *length, size_t unit) {
    if (!bytes || !length)
        return refuse(DARWIN_EINVAL);
    struct memory_file *file = malloc(sizeof *file);
    if (!file)
        return nullptr;
    *file =
        (struct memory_file){.unit = unit, .published_bytes = bytes, .published_length = length};
    darwin_FILE *stream = nullptr;
    if (store(file, "", 0))
        stream = darwin_funopen(file, nullptr, unit == 1 ? write_growing : write_wide, seek_growing,
                                free_file);
    if (!stream) {
        free(file->bytes);
        free(file);
        return nullptr;
    }
    stream_orient(stream, unit == 1 ? -1 : 1);
    // Bytes in a buffer would count as characters in ftell.
    if (unit > 1)
        stream->_flags |= DARWIN___SNBF;
    return stream;
}

darwin_FILE *darwin_open_memstream(char **bytes, size_t *length) {
    return open_growing(bytes, length, 1);
}

darwin_FILE *darwin_open_wmemstream(darwin_wchar_t **characters, size_t *length) {
    return open_growing((char **)characters, length, sizeof **characters);
}
