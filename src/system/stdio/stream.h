// The inside of a stream. Functions named stream_* expect it to be locked.
#pragma once

#include "system/core/errors.h"
#include "system/locale/locale.h"
#include "system/stdio/stdio.h"
#include "system/threads/futex.h"

#include <stdatomic.h>
#include <sys/single_threaded.h>

// The host's recursive mutex knows its owner by a number that fork changes.
struct stream_lock {
    futex_word word;
    void *_Atomic owner;
    unsigned depth;
};

struct stream_extra {
    struct stream_lock lock;
    darwin_FILE *_Atomic next;
    atomic_bool is_taken;
    unsigned char *resume; // what _p was before reading moved to _ub
    int orientation;       // as fwide returns it
    struct conversion_state conversion;
    pid_t child; // that popen started
};

// streams.c: the set of all streams, and their locks.

extern darwin_FILE darwin___sF[3];

#define FOR_EACH_STREAM(stream) \
    for (darwin_FILE *stream = darwin___sF; stream; (stream) = (stream)->_extra->next)

// A blank stream, which is open once it has flags.
darwin_FILE *stream_take();
void stream_reset(darwin_FILE *stream);
void stream_release(darwin_FILE *stream);
void streams_prepare_for_exit_and_fork();
int darwin_ftrylockfile(darwin_FILE *stream);

static inline darwin_FILE *lock_if_threaded(darwin_FILE *stream) {
    if (__libc_single_threaded)
        return nullptr;
    darwin_flockfile(stream);
    return stream;
}

static inline void unlock_if_locked(darwin_FILE **stream) {
    if (*stream)
        darwin_funlockfile(*stream);
}

// These hold the lock until the block is left, also by an exception or by cancellation.
#define UNLOCK_AFTER_BLOCK(stream) \
    darwin_FILE *locked_ [[gnu::cleanup(unlock_if_locked), maybe_unused]] = (stream)
#define LOCK_FOR_BLOCK(stream) UNLOCK_AFTER_BLOCK(lock_if_threaded(stream))

// open.c

// Darwin's open flags for an fopen mode, or -1.
int open_flags_of_mode(const char *mode);
int stream_flags_of(int open_flags);
int darwin___sread(void *cookie, char *bytes, int size);
int darwin___swrite(void *cookie, const char *bytes, int size);
int64_t darwin___sseek(void *cookie, int64_t offset, int whence);
int darwin___sclose(void *cookie);
darwin_FILE *darwin_funopen(void *cookie, int (*reader)(void *, char *, int),
                            int (*writer)(void *, const char *, int),
                            int64_t (*seeker)(void *, int64_t, int), int (*closer)(void *));

// buffer.c

void stream_ensure_buffer(darwin_FILE *stream);
void stream_free_buffers(darwin_FILE *stream);
void stream_drop_pushback(darwin_FILE *stream);
void stream_empty_buffer(darwin_FILE *stream);
void stream_set_pending(darwin_FILE *stream, int count);
int stream_flush(darwin_FILE *stream);

// Sets the error indicator and errno. Returns EOF.
static inline int stream_fail(darwin_FILE *stream, int darwin_error) {
    stream->_flags |= DARWIN___SERR;
    return darwin_fail(darwin_error);
}

static inline void stream_orient(darwin_FILE *stream, int orientation) {
    if (stream->_extra->orientation == 0)
        stream->_extra->orientation = orientation;
}

// read.c

int darwin___srefill(darwin_FILE *stream);
int darwin___srget(darwin_FILE *stream);
int stream_unget(int byte, darwin_FILE *stream);
bool stream_reserve_line(darwin_FILE *stream, size_t size);

static inline int stream_get(darwin_FILE *stream) {
    return --stream->_r < 0 ? darwin___srget(stream) : *stream->_p++;
}

// write.c

int darwin___swsetup(darwin_FILE *stream);
int stream_write_pending(darwin_FILE *stream);

// Returns how many bytes were accepted.
size_t stream_write(darwin_FILE *stream, const void *bytes, size_t size);

// position.c

int64_t stream_seek_file(darwin_FILE *stream, int64_t offset, int whence);
int stream_return_unread(darwin_FILE *stream);

// wide.c

int stream_get_wide(darwin_FILE *stream, struct locale *locale);
int stream_unget_wide(int character, darwin_FILE *stream, struct locale *locale);
