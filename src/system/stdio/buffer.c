// Choosing, emptying and flushing a stream's buffer.
#include "system/stdio/stream.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// The st_blksize that macOS reports.
enum { FILE_BLOCK_SIZE = 4096, PIPE_BLOCK_SIZE = 16384 };

// Also returns the flags that suit the kind of file.
static int natural_size(const darwin_FILE *stream, int *flags) {
    struct stat status;
    *flags = 0;
    if (stream->_file < 0 || fstat(stream->_file, &status) != 0)
        return DARWIN_BUFSIZ;
    if (S_ISREG(status.st_mode))
        *flags = DARWIN___SOPT;
    else if (S_ISCHR(status.st_mode) && isatty(stream->_file))
        *flags = DARWIN___SLBF;
    return S_ISFIFO(status.st_mode) ? PIPE_BLOCK_SIZE : FILE_BLOCK_SIZE;
}

static void install_buffer(darwin_FILE *stream, unsigned char *buffer, int size) {
    streams_prepare_for_exit_and_fork();
    if (!buffer && !(stream->_flags & DARWIN___SNBF) && (buffer = malloc(size)))
        stream->_flags |= DARWIN___SMBF;
    if (!buffer) {
        stream->_flags = (stream->_flags & ~(DARWIN___SLBF | DARWIN___SOPT)) | DARWIN___SNBF;
        buffer = stream->_nbuf;
        size = sizeof stream->_nbuf;
    }
    stream->_bf = (struct darwin___sbuf){buffer, size};
    stream_empty_buffer(stream);
}

void stream_ensure_buffer(darwin_FILE *stream) {
    if (stream->_bf._base)
        return;
    int saved_errno = errno, flags = 0;
    int size = stream->_flags & DARWIN___SNBF ? 1 : natural_size(stream, &flags);
    stream->_flags |= flags;
    install_buffer(stream, nullptr, size);
    errno = saved_errno;
}

void stream_drop_pushback(darwin_FILE *stream) {
    if (!stream->_ub._base)
        return;
    if (stream->_ub._base != stream->_ubuf)
        free(stream->_ub._base);
    stream->_ub._base = nullptr;
    stream->_p = stream->_extra->resume;
    stream->_r = stream->_ur;
}

static void free_main_buffer(darwin_FILE *stream) {
    stream_drop_pushback(stream);
    if (stream->_flags & DARWIN___SMBF)
        free(stream->_bf._base);
    stream->_flags &= ~DARWIN___SMBF;
    stream->_bf = (struct darwin___sbuf){};
}

void stream_free_buffers(darwin_FILE *stream) {
    free_main_buffer(stream);
    free(stream->_lb._base);
    stream->_lb = (struct darwin___sbuf){};
}

// Sets the fields that tell an inlined putc when to call __swbuf.
void stream_set_pending(darwin_FILE *stream, int count) {
    stream->_p = stream->_bf._base + count;
    stream->_w = stream->_lbfsize = 0;
    if (!(stream->_flags & DARWIN___SWR) || stream->_flags & DARWIN___SNBF)
        return;
    if (stream->_flags & DARWIN___SLBF) {
        stream->_w = -count;
        stream->_lbfsize = -stream->_bf._size;
    } else {
        stream->_w = stream->_bf._size - count;
    }
}

void stream_empty_buffer(darwin_FILE *stream) {
    stream_drop_pushback(stream);
    stream_set_pending(stream, 0);
    stream->_r = 0;
}

int stream_flush(darwin_FILE *stream) {
    if (stream->_flags & DARWIN___SWR)
        return stream_write_pending(stream);
    return stream->_flags & DARWIN___SRD ? stream_return_unread(stream) : 0;
}

static int flush_all_output() {
    int result = 0;
    FOR_EACH_STREAM(stream) {
        if (!(stream->_flags & DARWIN___SWR))
            continue;
        LOCK_FOR_BLOCK(stream);
        if (stream->_flags & DARWIN___SWR)
            result |= stream_write_pending(stream);
    }
    return result;
}

int darwin_fflush(darwin_FILE *stream) {
    if (!stream)
        return flush_all_output();
    LOCK_FOR_BLOCK(stream);
    if (!stream->_flags)
        return darwin_fail(DARWIN_EBADF);
    int result = stream_flush(stream);
    // The program may now move the descriptor itself.
    stream->_flags &= ~DARWIN___SOFF;
    return result;
}

int darwin_fpurge(darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    if (!stream->_flags)
        return darwin_fail(DARWIN_EBADF);
    stream_empty_buffer(stream);
    return 0;
}

int darwin_setvbuf(darwin_FILE *stream, char *buffer, int mode, size_t size) {
    static const int mode_flags[] = {
        [DARWIN__IOFBF] = 0, [DARWIN__IOLBF] = DARWIN___SLBF, [DARWIN__IONBF] = DARWIN___SNBF};
    if (mode < DARWIN__IOFBF || mode > DARWIN__IONBF || (mode != DARWIN__IONBF && size > INT_MAX))
        return DARWIN_EOF;
    LOCK_FOR_BLOCK(stream);
    stream_flush(stream);
    free_main_buffer(stream);
    int natural_flags = 0;
    if (mode == DARWIN__IONBF || size == 0)
        buffer = nullptr;
    if (mode != DARWIN__IONBF && size == 0)
        size = natural_size(stream, &natural_flags);
    stream->_flags &= ~(DARWIN___SLBF | DARWIN___SNBF | DARWIN___SOPT | DARWIN___SEOF);
    stream->_flags |= mode_flags[mode] | (natural_flags & DARWIN___SOPT);
    install_buffer(stream, (unsigned char *)buffer, size);
    return mode != DARWIN__IONBF && stream->_flags & DARWIN___SNBF ? DARWIN_EOF : 0;
}

void darwin_setbuffer(darwin_FILE *stream, char *buffer, int size) {
    darwin_setvbuf(stream, buffer, buffer ? DARWIN__IOFBF : DARWIN__IONBF, size);
}

void darwin_setbuf(darwin_FILE *stream, char *buffer) {
    darwin_setbuffer(stream, buffer, DARWIN_BUFSIZ);
}

int darwin_setlinebuf(darwin_FILE *stream) {
    return darwin_setvbuf(stream, nullptr, DARWIN__IOLBF, 0);
}
