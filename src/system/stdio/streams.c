// The list of all streams, and their locks. A closed stream stays in the list to be used again, so
// the list needs no lock, and a late use of a closed stream fails with EBADF as it does on Darwin.
#include "system/stdio/stream.h"

#include <pthread.h>
#include <stdlib.h>

static struct stream_extra standard_extras[] = {
    {.is_taken = true, .next = &darwin___sF[1]},
    {.is_taken = true, .next = &darwin___sF[2]},
    {.is_taken = true},
};

#define STANDARD_STREAM(descriptor, flags) \
    {._flags = (flags), \
     ._file = (descriptor), \
     ._cookie = &darwin___sF[descriptor], \
     ._close = darwin___sclose, \
     ._read = darwin___sread, \
     ._seek = darwin___sseek, \
     ._write = darwin___swrite, \
     ._extra = &standard_extras[descriptor]}

darwin_FILE darwin___sF[] = {
    STANDARD_STREAM(0, DARWIN___SRD),
    STANDARD_STREAM(1, DARWIN___SWR),
    STANDARD_STREAM(2, DARWIN___SWR | DARWIN___SNBF),
};

darwin_FILE *darwin___stdinp = &darwin___sF[0];
darwin_FILE *darwin___stdoutp = &darwin___sF[1];
darwin_FILE *darwin___stderrp = &darwin___sF[2];

void stdio_flush_without_locks() {
    FOR_EACH_STREAM(stream) { stream_flush(stream); }
}

// Cheaper than a call to pthread_self, and as lasting over a fork.
static void *this_thread() { return __builtin_thread_pointer(); }

static void free_locks_of_other_threads() {
    FOR_EACH_STREAM(stream) {
        struct stream_lock *lock = &stream->_extra->lock;
        if (lock->owner != this_thread())
            *lock = (struct stream_lock){.depth = 0};
    }
}

[[gnu::cold]] static void register_handlers() {
    if (atexit(stdio_flush_without_locks) != 0 ||
        pthread_atfork(nullptr, nullptr, free_locks_of_other_threads) != 0)
        stop_program("stdio: out of memory");
}

// Not pthread_once, which makes a system call that every launch would pay for.
void streams_prepare_for_exit_and_fork() {
    static atomic_bool is_prepared;
    if (!atomic_load_explicit(&is_prepared, memory_order_relaxed) &&
        !atomic_exchange(&is_prepared, true))
        register_handlers();
}

void stream_reset(darwin_FILE *stream) {
    struct stream_extra *extra = stream->_extra;
    stream_free_buffers(stream);
    stream->_p = nullptr;
    stream->_r = stream->_w = stream->_lbfsize = stream->_flags = 0;
    stream->_file = -1;
    stream->_close = nullptr;
    extra->orientation = extra->conversion.count = extra->child = 0;
}

// The program may close a stream that it has locked, and its next user must not wait for that.
void stream_release(darwin_FILE *stream) {
    stream_reset(stream);
    while (stream->_extra->lock.owner == this_thread())
        darwin_funlockfile(stream);
    stream->_extra->is_taken = false;
}

darwin_FILE *stream_take() {
    darwin_FILE *last = nullptr;
    FOR_EACH_STREAM(stream) {
        if (!stream->_extra->is_taken && !atomic_exchange(&stream->_extra->is_taken, true))
            return stream;
        last = stream;
    }
    struct {
        darwin_FILE stream;
        struct stream_extra extra;
    } *added = calloc(1, sizeof *added);
    if (!added)
        return nullptr;
    added->stream = (darwin_FILE){._file = -1, ._extra = &added->extra};
    added->extra.is_taken = true;
    darwin_FILE *rival = nullptr;
    while (!atomic_compare_exchange_strong(&last->_extra->next, &rival, &added->stream)) {
        last = rival;
        rival = nullptr;
    }
    return &added->stream;
}

static inline int acquire(struct stream_lock *lock, bool may_wait) {
    void *self = this_thread();
    if (atomic_load_explicit(&lock->owner, memory_order_relaxed) != self) {
        streams_prepare_for_exit_and_fork();
        if (may_wait)
            futex_lock(&lock->word, FUTEX_IN_PROCESS);
        else if (!futex_try_lock(&lock->word))
            return -1;
        atomic_store_explicit(&lock->owner, self, memory_order_relaxed);
    }
    lock->depth++;
    return 0;
}

void darwin_flockfile(darwin_FILE *stream) { acquire(&stream->_extra->lock, true); }

int darwin_ftrylockfile(darwin_FILE *stream) { return acquire(&stream->_extra->lock, false); }

void darwin_funlockfile(darwin_FILE *stream) {
    struct stream_lock *lock = &stream->_extra->lock;
    if (atomic_load_explicit(&lock->owner, memory_order_relaxed) != this_thread() ||
        --lock->depth > 0)
        return;
    atomic_store_explicit(&lock->owner, nullptr, memory_order_relaxed);
    futex_unlock(&lock->word, FUTEX_IN_PROCESS);
}

int darwin_feof(darwin_FILE *stream) { return (stream->_flags & DARWIN___SEOF) != 0; }
int darwin_ferror(darwin_FILE *stream) { return (stream->_flags & DARWIN___SERR) != 0; }

int darwin_fileno(darwin_FILE *stream) {
    return stream->_file < 0 ? darwin_fail(DARWIN_EBADF) : stream->_file;
}

void darwin_clearerr(darwin_FILE *stream) {
    LOCK_FOR_BLOCK(stream);
    stream->_flags &= ~(DARWIN___SEOF | DARWIN___SERR);
}
