// What Darwin's kernel knows of a descriptor and Linux's does not, and the descriptors that we use
// behind the program's back. Whatever closes or duplicates one of the program's descriptors must do
// it through these functions, except in a child that shares our memory.
#pragma once

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/uio.h>

int darwin_close(int descriptor);
int darwin_dup(int descriptor);
int darwin_dup2(int descriptor, int target);
int darwin_pipe(int ends[2]);
int darwin_getdtablesize();

// F_DUPFD and F_DUPFD_CLOEXEC. Leaves a Darwin errno.
int descriptor_duplicate(int descriptor, int minimum, bool close_on_exec);

// False, with EBADF, unless the program has it open.
bool descriptor_is_open(int descriptor);

enum descriptor_mark {
    DESCRIPTOR_HIDDEN = 1 << 0,
    DESCRIPTOR_KQUEUE = 1 << 1,
    DESCRIPTOR_WATCHED = 1 << 2,    // some kqueue may have a filter on it
    DESCRIPTOR_NO_SIGPIPE = 1 << 3, // SO_NOSIGPIPE or F_SETNOSIGPIPE
    DESCRIPTOR_CONNECTED = 1 << 4,  // connect has succeeded or begun
};

// Linux's default ceiling on RLIMIT_NOFILE, and far above Darwin's.
enum { DESCRIPTOR_LIMIT = 1 << 20 };

extern _Atomic unsigned char descriptor_marks[DESCRIPTOR_LIMIT];

static inline bool descriptor_has(int descriptor, unsigned marks) {
    return (unsigned)descriptor < DESCRIPTOR_LIMIT &&
           (atomic_load_explicit(&descriptor_marks[descriptor], memory_order_relaxed) & marks);
}

void descriptor_set_mark(int descriptor, unsigned marks, bool on);

// kqueue sets these before it marks a descriptor DESCRIPTOR_KQUEUE or DESCRIPTOR_WATCHED.
struct kqueue_hooks {
    void (*will_close)(int descriptor);            // one with either mark
    bool (*did_duplicate)(int original, int copy); // a kqueue; false if memory ran out
};

void descriptors_set_kqueue_hooks(struct kqueue_hooks hooks);

// What to hand the host for a number that the program gave: -1, hence EBADF, if it is one of ours.
// For the calls with which programs probe for open descriptors, such as fcntl and fstat.
static inline int descriptor_visible(int descriptor) {
    return descriptor_has(descriptor, DESCRIPTOR_HIDDEN) ? -1 : descriptor;
}

// For a host call that has no way to leave SIGPIPE out: it is blocked, and then taken back.
struct sigpipe_guard {
    sigset_t previous_mask;
    bool was_pending;
};

void sigpipe_guard_begin(struct sigpipe_guard *guard);
void sigpipe_guard_end(const struct sigpipe_guard *guard);

// writev for a descriptor marked DESCRIPTOR_NO_SIGPIPE. Leaves a host errno.
ssize_t descriptor_write_without_sigpipe(int descriptor, const struct iovec *parts, int count);

// A descriptor of our own. It moves when the program asks for its number, so read `number` at each
// use. Zero means that there is none. It is closed by exec.
struct hidden_descriptor {
    _Atomic int number;
    bool closes_on_fork;
    struct hidden_descriptor *next, **link;
};

// Takes over a descriptor that the host has just made, or passes on the -1 of a failure to make it.
// `hidden` must stay where it is until it is closed. False with a host errno.
bool descriptor_hide(struct hidden_descriptor *hidden, int descriptor);
void descriptor_close_hidden(struct hidden_descriptor *hidden);

// Frees a number for the program. False with a host errno.
bool descriptor_move_hidden(int number);

// The host's prlimit for RLIMIT_NOFILE. Hiding a descriptor raises the soft limit for a moment,
// which another thread must neither see nor have its own change undone by.
int descriptors_exchange_limit(const struct rlimit *limit, struct rlimit *old);

// Call before starting a thread. Making room for hidden descriptors in the kernel's table takes
// microseconds while the process has one thread, and some 10 ms once it has more.
void descriptors_prepare_for_threads();
