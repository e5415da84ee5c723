// Reading bytes and lines, and pushing bytes back.
#include "system/stdio/stream.h"

#include <limits.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int start_reading(darwin_FILE *stream) {
    stream_orient(stream, -1);
    if (!(stream->_flags & DARWIN___SRD)) {
        if (!(stream->_flags & DARWIN___SRW))
            return stream_fail(stream, DARWIN_EBADF);
        if (stream->_flags & DARWIN___SWR && stream_write_pending(stream) != 0)
            return DARWIN_EOF;
        stream->_flags = (stream->_flags & ~DARWIN___SWR) | DARWIN___SRD;
        stream_empty_buffer(stream);
    }
    stream_ensure_buffer(stream);
    return 0;
}

// Lets a prompt appear before the program waits for the answer.
static void flush_line_buffered_output() {
    enum { WANTED = DARWIN___SLBF | DARWIN___SWR };
    FOR_EACH_STREAM(stream) {
        if ((stream->_flags & WANTED) != WANTED || darwin_ftrylockfile(stream) != 0)
            continue;
        UNLOCK_AFTER_BLOCK(stream);
        if (stream->_flags & DARWIN___SWR)
            stream_write_pending(stream);
    }
}

// The buffer must be used up. Returns 0 at the end or on an error.
static int read_file(darwin_FILE *stream, void *out, int size) {
    if (stream->_flags & DARWIN___SEOF)
        return 0;
    if (stream->_flags & (DARWIN___SLBF | DARWIN___SNBF))
        flush_line_buffered_output();
    stream_empty_buffer(stream);
    int count = stream->_read(stream->_cookie, out, size);
    if (count <= 0) {
        stream->_flags |= count == 0 ? DARWIN___SEOF : DARWIN___SERR;
        stream->_flags &= ~DARWIN___SOFF;
        return 0;
    }
    stream->_offset += count;
    return count;
}

int darwin___srefill(darwin_FILE *stream) {
    stream->_r = 0;
    if (start_reading(stream) != 0)
        return DARWIN_EOF;
    stream_drop_pushback(stream);
    if (stream->_r == 0)
        stream->_r = read_file(stream, stream->_bf._base, stream->_bf._size);
    return stream->_r > 0 ? 0 : DARWIN_EOF;
}

int darwin___srget(darwin_FILE *stream) {
    if (darwin___srefill(stream) != 0)
        return DARWIN_EOF;
    stream->_r--;
    return *stream->_p++;
}

// Kept apart, so that the single-threaded path needs no stack frame.
[[gnu::noinline]] static int get_with_lock(darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    return stream_get(stream);
}

int darwin_fgetc(darwin_FILE *stream) {
    return __libc_single_threaded ? stream_get(stream) : get_with_lock(stream);
}

int darwin_getchar() { return darwin_fgetc(darwin___stdinp); }
int darwin_getc_unlocked(darwin_FILE *stream) { return stream_get(stream); }
int darwin_getchar_unlocked() { return stream_get(darwin___stdinp); }

static bool has_input(darwin_FILE *stream) {
    return stream->_r > 0 || darwin___srefill(stream) == 0;
}

static const unsigned char *consume(darwin_FILE *stream, size_t size) {
    stream->_r -= size;
    stream->_p += size;
    return stream->_p - size;
}

// Whole blocks go straight to the program's memory.
static size_t read_some(darwin_FILE *stream, char *out, size_t size) {
    if (stream->_r <= 0 && !stream->_ub._base) {
        if (start_reading(stream) != 0)
            return 0;
        size_t block = stream->_bf._size;
        if (size >= block)
            return read_file(stream, out, MIN(size, INT_MAX) / block * block);
    }
    if (!has_input(stream))
        return 0;
    size = MIN(size, (size_t)stream->_r);
    memcpy(out, consume(stream, size), size);
    return size;
}

size_t darwin_fread(void *items, size_t size, size_t count, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    size_t total;
    if (ckd_mul(&total, size, count)) {
        stream_fail(stream, DARWIN_EINVAL);
        return 0;
    }
    for (size_t done = 0; done < total;) {
        size_t part = read_some(stream, (char *)items + done, total - done);
        if (part == 0)
            return done / size;
        done += part;
    }
    return total ? count : 0;
}

int darwin_getw(darwin_FILE *stream) {
    int word;
    return darwin_fread(&word, sizeof word, 1, stream) == 1 ? word : DARWIN_EOF;
}

// How many buffered bytes, up to `limit`, belong to the current line.
static size_t line_part(const darwin_FILE *stream, int delimiter, size_t limit, bool *is_last) {
    size_t size = MIN(limit, (size_t)stream->_r);
    const unsigned char *end = memchr(stream->_p, delimiter, size);
    *is_last = end != nullptr;
    return end ? (size_t)(end + 1 - stream->_p) : size;
}

char *darwin_fgets(char *line, int size, darwin_FILE *stream) {
    if (size <= 0)
        return nullptr;
    LOCK_FOR_BLOCK(stream);
    size_t length = 0, room = size - 1;
    for (bool is_last = false; !is_last && length < room;) {
        if (!has_input(stream)) {
            if (length == 0)
                return nullptr;
            break;
        }
        size_t part = line_part(stream, '\n', room - length, &is_last);
        memcpy(line + length, consume(stream, part), part);
        length += part;
    }
    line[length] = '\0';
    return line;
}

char *darwin_gets(char *line) {
    static bool has_warned;
    if (!has_warned)
        darwin_fputs("warning: this program uses gets(), which is unsafe.\n", darwin___stderrp);
    has_warned = true;
    if (!darwin_fgets(line, INT_MAX, darwin___stdinp))
        return nullptr;
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static bool reserve(char **memory, size_t *capacity, size_t size) {
    if (size <= *capacity)
        return true;
    size = MAX(size, 2 * *capacity);
    char *grown = realloc(*memory, size);
    if (!grown)
        return false;
    *memory = grown;
    *capacity = size;
    return true;
}

ssize_t darwin_getdelim(char **line, size_t *capacity, int delimiter, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    if (!line || !capacity)
        return stream_fail(stream, DARWIN_EINVAL);
    if (!*line)
        *capacity = 0;
    size_t length = 0;
    bool is_last = false;
    while (!is_last && has_input(stream)) {
        size_t part = line_part(stream, delimiter, SIZE_MAX, &is_last);
        if (!reserve(line, capacity, length + part + 1))
            return stream_fail(stream, DARWIN_ENOMEM);
        memcpy(*line + length, consume(stream, part), part);
        length += part;
    }
    if (!reserve(line, capacity, length + 1))
        return stream_fail(stream, DARWIN_ENOMEM);
    (*line)[length] = '\0';
    return is_last || (length > 0 && stream->_flags & DARWIN___SEOF) ? (ssize_t)length : -1;
}

ssize_t darwin_getline(char **line, size_t *capacity, darwin_FILE *stream) {
    return darwin_getdelim(line, capacity, '\n', stream);
}

bool stream_reserve_line(darwin_FILE *stream, size_t size) {
    size_t capacity = stream->_lb._size;
    if (size > INT_MAX / 2 || !reserve((char **)&stream->_lb._base, &capacity, size)) {
        stream_fail(stream, DARWIN_ENOMEM);
        return false;
    }
    stream->_lb._size = capacity;
    return true;
}

char *darwin_fgetln(darwin_FILE *stream, size_t *length) {
    LOCK_FOR_BLOCK(stream);
    size_t capacity = stream->_lb._size;
    ssize_t count = darwin_getline((char **)&stream->_lb._base, &capacity, stream);
    stream->_lb._size = MIN(capacity, INT_MAX);
    *length = MAX(count, 0);
    return count < 0 ? nullptr : (char *)stream->_lb._base;
}

static bool grow_pushback(darwin_FILE *stream) {
    int size = stream->_ub._size;
    unsigned char *grown = size <= INT_MAX / 2 ? malloc(2 * size) : nullptr;
    if (!grown)
        return false;
    stream->_p = memcpy(grown + size, stream->_ub._base, size);
    if (stream->_ub._base != stream->_ubuf)
        free(stream->_ub._base);
    stream->_ub = (struct darwin___sbuf){grown, 2 * size};
    return true;
}

int stream_unget(int byte, darwin_FILE *stream) {
    if (byte == DARWIN_EOF || !(stream->_flags & (DARWIN___SRD | DARWIN___SRW)) ||
        start_reading(stream) != 0)
        return DARWIN_EOF;
    unsigned char value = byte;
    if (stream->_ub._base) {
        if (stream->_p == stream->_ub._base && !grow_pushback(stream))
            return DARWIN_EOF;
    } else if (stream->_p == stream->_bf._base || stream->_p[-1] != value) {
        // The main buffer keeps the file's own bytes, for a seek to return to.
        stream->_extra->resume = stream->_p;
        stream->_ur = stream->_r;
        stream->_ub = (struct darwin___sbuf){stream->_ubuf, sizeof stream->_ubuf};
        stream->_p = stream->_ubuf + sizeof stream->_ubuf;
        stream->_r = 0;
    }
    stream->_flags &= ~DARWIN___SEOF;
    stream->_r++;
    return *--stream->_p = value;
}

int darwin_ungetc(int byte, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    return stream_unget(byte, stream);
}
