// Writing bytes.
#include "system/stdio/stream.h"

#include <limits.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

int darwin___swsetup(darwin_FILE *stream) {
    stream_orient(stream, -1);
    if (!(stream->_flags & DARWIN___SWR)) {
        stream->_w = 0;
        if (!(stream->_flags & DARWIN___SRW))
            return stream_fail(stream, DARWIN_EBADF);
        stream_flush(stream);
        stream->_flags = (stream->_flags & ~(DARWIN___SRD | DARWIN___SEOF)) | DARWIN___SWR;
        stream_empty_buffer(stream);
    }
    stream_ensure_buffer(stream);
    return 0;
}

static size_t write_file(darwin_FILE *stream, const unsigned char *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        int count =
            stream->_write(stream->_cookie, (const char *)bytes + done, MIN(size - done, INT_MAX));
        if (count <= 0 || stream->_flags & DARWIN___SAPP)
            stream->_flags &= ~DARWIN___SOFF;
        if (count <= 0) {
            stream->_flags |= DARWIN___SERR;
            break;
        }
        stream->_offset += count;
        done += count;
    }
    return done;
}

static size_t pending(const darwin_FILE *stream) { return stream->_p - stream->_bf._base; }

// Returns how many bytes the file refused. As on Darwin, only EAGAIN keeps them for another try.
static size_t write_buffer(darwin_FILE *stream) {
    size_t size = pending(stream);
    if (size == 0)
        return 0;
    // The write function may not return, or may call exit.
    unsigned char *buffer = stream->_bf._base;
    stream_set_pending(stream, 0);
    size_t done = write_file(stream, buffer, size), refused = size - done;
    if (refused > 0 && errno == DARWIN_EAGAIN) {
        memmove(buffer, buffer + done, refused);
        stream_set_pending(stream, refused);
    }
    return refused;
}

int stream_write_pending(darwin_FILE *stream) { return write_buffer(stream) ? DARWIN_EOF : 0; }

static size_t write_through_buffer(darwin_FILE *stream, const unsigned char *bytes, size_t size) {
    size_t block = stream->_bf._size, done = 0;
    while (done < size) {
        size_t part = size - done;
        if (pending(stream) == block && stream_write_pending(stream) != 0)
            break;
        if (pending(stream) == 0 && part >= block) {
            part -= part % block;
            size_t written = write_file(stream, bytes + done, part);
            if (written < part)
                return done + written;
        } else {
            part = MIN(part, block - pending(stream));
            memcpy(stream->_p, bytes + done, part);
            stream_set_pending(stream, pending(stream) + part);
        }
        done += part;
    }
    return done;
}

static size_t write_slowly(darwin_FILE *stream, const unsigned char *bytes, size_t size) {
    if (darwin___swsetup(stream) != 0)
        return 0;
    const unsigned char *newline =
        stream->_flags & DARWIN___SLBF ? memrchr(bytes, '\n', size) : nullptr;
    size_t lines = newline ? newline + 1 - bytes : 0;
    if (lines > 0) {
        size_t done = write_through_buffer(stream, bytes, lines);
        if (done < lines)
            return done;
        size_t refused = write_buffer(stream), own = MIN(refused, lines);
        if (refused > 0) {
            // Bytes that are reported as refused must not be written later.
            if (pending(stream) > 0)
                stream_set_pending(stream, refused - own);
            return lines - own;
        }
    }
    return lines + write_through_buffer(stream, bytes + lines, size - lines);
}

size_t stream_write(darwin_FILE *stream, const void *bytes, size_t size) {
    if (stream->_w <= 0 || size > (size_t)stream->_w)
        return write_slowly(stream, bytes, size);
    stream_orient(stream, -1);
    stream->_w -= size;
    stream->_p = mempcpy(stream->_p, bytes, size);
    return size;
}

int darwin___swbuf(int byte, darwin_FILE *stream) {
    // The caller has counted a byte that it did not store.
    stream->_w = stream->_lbfsize;
    unsigned char value = byte;
    return write_slowly(stream, &value, 1) == 1 ? value : DARWIN_EOF;
}

static inline int put(int byte, darwin_FILE *stream) {
    int room = --stream->_w;
    if (room >= 0 || (room >= stream->_lbfsize && (char)byte != '\n'))
        return *stream->_p++ = byte;
    return darwin___swbuf(byte, stream);
}

// Kept apart, so that the single-threaded path needs no stack frame.
[[gnu::noinline]] static int put_with_lock(int byte, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    return put(byte, stream);
}

int darwin_fputc(int byte, darwin_FILE *stream) {
    return __libc_single_threaded ? put(byte, stream) : put_with_lock(byte, stream);
}

int darwin_putchar(int byte) { return darwin_fputc(byte, darwin___stdoutp); }
int darwin_putc_unlocked(int byte, darwin_FILE *stream) { return put(byte, stream); }
int darwin_putchar_unlocked(int byte) { return put(byte, darwin___stdoutp); }

size_t darwin_fwrite(const void *items, size_t size, size_t count, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    size_t total;
    if (ckd_mul(&total, size, count)) {
        stream_fail(stream, DARWIN_EINVAL);
        return 0;
    }
    if (total == 0)
        return 0;
    size_t done = stream_write(stream, items, total);
    return done == total ? count : done / size;
}

int darwin_putw(int word, darwin_FILE *stream) {
    return darwin_fwrite(&word, sizeof word, 1, stream) == 1 ? 0 : DARWIN_EOF;
}

int darwin_fputs(const char *text, darwin_FILE *stream) {
    if (!text)
        text = "(null)";
    size_t length = strlen(text);
    LOCK_FOR_BLOCK(stream);
    return stream_write(stream, text, length) == length ? (int)MIN(length, INT_MAX) : DARWIN_EOF;
}

int darwin_puts(const char *text) {
    darwin_FILE *stream = darwin___stdoutp;
    LOCK_FOR_BLOCK(stream);
    return darwin_fputs(text, stream) < 0 ? DARWIN_EOF : put('\n', stream);
}

// A usual message takes no memory from malloc, since it may be saying that there is none.
int stream_vprintf(darwin_FILE *stream, const char *format, va_list arguments) {
    char usual[DARWIN_BUFSIZ], *longer;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(usual, sizeof usual, format, again);
    va_end(again);
    if ((size_t)length < sizeof usual)
        return darwin_fputs(usual, stream);
    if (vasprintf(&longer, format, arguments) < 0)
        return darwin_fail_from_host();
    length = darwin_fputs(longer, stream);
    free(longer);
    return length;
}

int stream_printf(darwin_FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = stream_vprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}
