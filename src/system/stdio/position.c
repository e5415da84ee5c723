// Where a stream is, as against where its file is.
#include "system/stdio/stream.h"

#include <stdckdint.h>
#include <unistd.h>

int64_t stream_seek_file(darwin_FILE *stream, int64_t offset, int whence) {
    if (!stream->_seek)
        return darwin_fail(DARWIN_ESPIPE);
    int64_t position = stream->_seek(stream->_cookie, offset, whence);
    if (position < 0) {
        stream->_flags &= ~DARWIN___SOFF;
        return -1;
    }
    // Other kinds of stream need not move by the number of bytes that they transfer.
    if (stream->_file >= 0)
        stream->_flags |= DARWIN___SOFF;
    return stream->_offset = position;
}

// Negative for bytes that the program has not read yet, positive for those not yet written out.
static int64_t distance_from_file(const darwin_FILE *stream) {
    if (stream->_flags & DARWIN___SRD)
        return -((int64_t)stream->_r + (stream->_ub._base ? stream->_ur : 0));
    return stream->_flags & DARWIN___SWR ? stream->_p - stream->_bf._base : 0;
}

static int64_t tell(darwin_FILE *stream) {
    if (!stream->_flags)
        return darwin_fail(DARWIN_EBADF);
    int64_t distance = distance_from_file(stream);
    bool will_append = distance > 0 && stream->_flags & DARWIN___SAPP;
    if ((will_append || !(stream->_flags & DARWIN___SOFF)) &&
        stream_seek_file(stream, 0, will_append ? SEEK_END : SEEK_CUR) < 0)
        return -1;
    int64_t position;
    if (ckd_add(&position, stream->_offset, distance))
        return darwin_fail(DARWIN_EOVERFLOW);
    return position < 0 ? stream_fail(stream, DARWIN_EIO) : position;
}

// Moves the file back over what was read ahead. A pipe cannot take it back, so it stays buffered.
int stream_return_unread(darwin_FILE *stream) {
    int64_t distance = distance_from_file(stream);
    int saved_errno = errno;
    if (distance != 0 && stream_seek_file(stream, distance, SEEK_CUR) < 0) {
        if (errno != DARWIN_ESPIPE && errno != DARWIN_EINVAL)
            return DARWIN_EOF;
        errno = saved_errno;
        return 0;
    }
    stream_empty_buffer(stream);
    return 0;
}

static bool seek_inside_buffer(darwin_FILE *stream, int64_t target) {
    enum { NEEDED = DARWIN___SRD | DARWIN___SOPT | DARWIN___SOFF };
    if ((stream->_flags & (NEEDED | DARWIN___SRW)) != NEEDED || stream->_ub._base)
        return false;
    int64_t filled = stream->_p - stream->_bf._base + stream->_r;
    int64_t unread = stream->_offset - target;
    if (unread <= 0 || unread > filled)
        return false;
    stream->_p = stream->_bf._base + filled - unread;
    stream->_r = unread;
    return true;
}

static int seek(darwin_FILE *stream, int64_t offset, int whence) {
    if (!stream->_flags)
        return darwin_fail(DARWIN_EBADF);
    if (whence == SEEK_CUR) {
        int64_t position = tell(stream);
        if (position < 0)
            return -1;
        if (ckd_add(&offset, position, offset))
            return darwin_fail(DARWIN_EOVERFLOW);
        whence = SEEK_SET;
    }
    if (whence != SEEK_END && (whence != SEEK_SET || offset < 0))
        return darwin_fail(DARWIN_EINVAL);
    if (whence == SEEK_END || !seek_inside_buffer(stream, offset)) {
        if (stream->_flags & DARWIN___SWR && stream_write_pending(stream) != 0)
            return -1;
        if (stream_seek_file(stream, offset, whence) < 0)
            return -1;
        stream_empty_buffer(stream);
    }
    stream->_flags &= ~DARWIN___SEOF;
    stream->_extra->conversion.count = 0;
    return 0;
}

int darwin_fseeko(darwin_FILE *stream, int64_t offset, int whence) {
    LOCK_FOR_BLOCK(stream);
    return seek(stream, offset, whence);
}

int64_t darwin_ftello(darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    return tell(stream);
}

void darwin_rewind(darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    seek(stream, 0, SEEK_SET);
    stream->_flags &= ~(DARWIN___SERR | DARWIN___SEOF);
}

int darwin_fgetpos(darwin_FILE *stream, int64_t *position) {
    *position = darwin_ftello(stream);
    return *position < 0 ? -1 : 0;
}

int darwin_fsetpos(darwin_FILE *stream, const int64_t *position) {
    return darwin_fseeko(stream, *position, SEEK_SET);
}
