// Opening and closing streams.
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"
#include "system/stdio/stream.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

static int descriptor_of(void *cookie) { return ((darwin_FILE *)cookie)->_file; }

int darwin___sread(void *cookie, char *bytes, int size) {
    return darwin_read(descriptor_of(cookie), bytes, size);
}

int darwin___swrite(void *cookie, const char *bytes, int size) {
    return darwin_write(descriptor_of(cookie), bytes, size);
}

int64_t darwin___sseek(void *cookie, int64_t offset, int whence) {
    return darwin_lseek(descriptor_of(cookie), offset, whence);
}

int darwin___sclose(void *cookie) { return darwin_close(descriptor_of(cookie)); }

int open_flags_of_mode(const char *mode) {
    int flags;
    switch (*mode) {
    case 'r':
        flags = DARWIN_O_RDONLY;
        break;
    case 'w':
        flags = DARWIN_O_WRONLY | DARWIN_O_CREAT | DARWIN_O_TRUNC;
        break;
    case 'a':
        flags = DARWIN_O_WRONLY | DARWIN_O_CREAT | DARWIN_O_APPEND;
        break;
    default:
        return darwin_fail(DARWIN_EINVAL);
    }
    while (*++mode) {
        if (*mode == '+')
            flags = (flags & ~DARWIN_O_ACCMODE) | DARWIN_O_RDWR;
        else if (*mode == 'x')
            flags |= DARWIN_O_EXCL;
        else if (*mode == 'e')
            flags |= DARWIN_O_CLOEXEC;
    }
    return flags & DARWIN_O_EXCL && (flags & DARWIN_O_ACCMODE) == DARWIN_O_RDONLY
               ? darwin_fail(DARWIN_EINVAL)
               : flags;
}

int stream_flags_of(int open_flags) {
    static const int directions[] = {[DARWIN_O_RDONLY] = DARWIN___SRD,
                                     [DARWIN_O_WRONLY] = DARWIN___SWR,
                                     [DARWIN_O_RDWR] = DARWIN___SRW};
    return directions[open_flags & DARWIN_O_ACCMODE] |
           (open_flags & DARWIN_O_APPEND ? DARWIN___SAPP : 0);
}

static void attach(darwin_FILE *stream, int descriptor, int open_flags) {
    stream->_file = descriptor;
    stream->_cookie = stream;
    stream->_read = darwin___sread;
    stream->_write = darwin___swrite;
    stream->_seek = darwin___sseek;
    stream->_close = darwin___sclose;
    stream->_flags = stream_flags_of(open_flags);
}

static darwin_FILE *stream_on(int descriptor, int open_flags) {
    if (descriptor > SHRT_MAX) {
        errno = DARWIN_EMFILE;
        return nullptr;
    }
    darwin_FILE *stream = stream_take();
    if (stream)
        attach(stream, descriptor, open_flags);
    return stream;
}

static void seek_if_possible(int descriptor, int whence) {
    int saved_errno = errno;
    lseek(descriptor, 0, whence);
    errno = saved_errno;
}

static int open_path(const char *path, int flags) {
    int descriptor = darwin_open(path, flags, 0666);
    if (descriptor > SHRT_MAX) {
        close(descriptor);
        return darwin_fail(DARWIN_EMFILE);
    }
    if (descriptor >= 0 && flags & DARWIN_O_APPEND)
        seek_if_possible(descriptor, SEEK_END);
    return descriptor;
}

darwin_FILE *darwin_fopen(const char *path, const char *mode) {
    int flags = open_flags_of_mode(mode);
    int descriptor = flags < 0 ? -1 : open_path(path, flags);
    if (descriptor < 0)
        return nullptr;
    darwin_FILE *stream = stream_on(descriptor, flags);
    if (!stream)
        close(descriptor);
    return stream;
}

// Gives an open descriptor the mode's flags. `refusal` is the error if it lacks the mode's access.
static int adopt_descriptor(int descriptor, int flags, int refusal) {
    int held = darwin_fcntl(descriptor, DARWIN_F_GETFL, 0);
    if (held < 0)
        return -1;
    if ((held & DARWIN_O_ACCMODE) != DARWIN_O_RDWR &&
        (held & DARWIN_O_ACCMODE) != (flags & DARWIN_O_ACCMODE))
        return darwin_fail(refusal);
    if (flags & DARWIN_O_CLOEXEC)
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    if (flags & DARWIN_O_APPEND)
        darwin_fcntl(descriptor, DARWIN_F_SETFL, held | DARWIN_O_APPEND);
    return flags | (held & DARWIN_O_APPEND);
}

darwin_FILE *darwin_fdopen(int descriptor, const char *mode) {
    int flags = open_flags_of_mode(mode);
    if (flags >= 0)
        flags = adopt_descriptor(descriptor, flags, DARWIN_EINVAL);
    return flags < 0 ? nullptr : stream_on(descriptor, flags);
}

darwin_FILE *darwin_funopen(void *cookie, int (*reader)(void *, char *, int),
                            int (*writer)(void *, const char *, int),
                            int64_t (*seeker)(void *, int64_t, int), int (*closer)(void *)) {
    if (!reader && !writer) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    darwin_FILE *stream = stream_take();
    if (!stream)
        return nullptr;
    stream->_cookie = cookie;
    stream->_read = reader;
    stream->_write = writer;
    stream->_seek = seeker;
    stream->_close = closer;
    if (reader && writer)
        stream->_flags = DARWIN___SRW;
    else
        stream->_flags = reader ? DARWIN___SRD : DARWIN___SWR;
    return stream;
}

static int close_file(darwin_FILE *stream) {
    return stream->_flags && stream->_close && stream->_close(stream->_cookie) < 0 ? DARWIN_EOF : 0;
}

int darwin_fclose(darwin_FILE *stream) {
    if (!stream)
        return darwin_fail(DARWIN_EFAULT);
    LOCK_FOR_BLOCK(stream);
    if (!stream->_flags)
        return darwin_fail(DARWIN_EBADF);
    int result = stream_flush(stream);
    result |= close_file(stream);
    stream_release(stream);
    return result;
}

// freopen without a path. Returns the stream's descriptor.
static int change_mode(darwin_FILE *stream, int flags) {
    int descriptor = stream->_file, saved_errno = errno;
    if (adopt_descriptor(descriptor, flags, DARWIN_EBADF) < 0)
        return -1;
    if (!(flags & DARWIN_O_APPEND))
        darwin_fcntl(descriptor, DARWIN_F_SETFL,
                     darwin_fcntl(descriptor, DARWIN_F_GETFL, 0) & ~DARWIN_O_APPEND);
    // EINVAL is a pipe or terminal, which has nothing to cut.
    if (flags & DARWIN_O_TRUNC && ftruncate(descriptor, 0) != 0 && errno != EINVAL)
        return darwin_fail_from_host();
    seek_if_possible(descriptor, flags & DARWIN_O_APPEND ? SEEK_END : SEEK_SET);
    errno = saved_errno;
    return descriptor;
}

// Returns the new file's descriptor, which keeps the number of the old one.
static int replace_file(darwin_FILE *stream, const char *path, int flags) {
    int old = stream->_file, opened = open_path(path, flags);
    if (old < 0) {
        if (opened >= 0)
            close_file(stream);
        return opened;
    }
    if (opened < 0 && errno == DARWIN_EMFILE) {
        close_file(stream);
        stream->_flags = 0;
        return open_path(path, flags);
    }
    if (opened < 0 || opened == old)
        return opened;
    int result = darwin_dup2(opened, old);
    if (result >= 0 && flags & DARWIN_O_CLOEXEC)
        fcntl(old, F_SETFD, FD_CLOEXEC);
    close(opened);
    return result;
}

darwin_FILE *darwin_freopen(const char *path, const char *mode, darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    stream_flush(stream);
    int flags = open_flags_of_mode(mode), descriptor = -1;
    if (flags >= 0)
        descriptor = path ? replace_file(stream, path, flags) : change_mode(stream, flags);
    if (descriptor < 0) {
        int error = errno;
        close_file(stream);
        stream_release(stream);
        errno = error;
        return nullptr;
    }
    stream_reset(stream);
    stream->_extra->is_taken = true;
    attach(stream, descriptor, flags);
    return stream;
}
