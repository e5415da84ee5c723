// Closing and duplicating, which have to keep a descriptor's marks true.
#include "system/descriptors/descriptors.h"

#include "system/core/errors.h"

#include <fcntl.h>
#include <unistd.h>

_Atomic unsigned char descriptor_marks[DESCRIPTOR_LIMIT];

static struct kqueue_hooks hooks;

void descriptors_set_kqueue_hooks(struct kqueue_hooks given) { hooks = given; }

void descriptor_set_mark(int descriptor, unsigned marks, bool on) {
    if ((unsigned)descriptor >= DESCRIPTOR_LIMIT)
        return;
    if (on)
        descriptor_marks[descriptor] |= marks;
    else if (descriptor_has(descriptor, marks))
        descriptor_marks[descriptor] &= ~marks;
}

bool descriptor_is_open(int descriptor) {
    return darwin_result(fcntl(descriptor_visible(descriptor), F_GETFD)) >= 0;
}

static void will_close(int descriptor) {
    if (descriptor_has(descriptor, DESCRIPTOR_WATCHED | DESCRIPTOR_KQUEUE))
        hooks.will_close(descriptor);
    descriptor_set_mark(descriptor, ~DESCRIPTOR_HIDDEN, false);
}

int darwin_close(int descriptor) {
    will_close(descriptor);
    return darwin_result(close(descriptor_visible(descriptor)));
}

// Passes on the host's result of duplicating `original`.
static int finish_copy(int original, int copy) {
    if (copy < 0)
        return darwin_fail_from_host();
    if (descriptor_has(original, DESCRIPTOR_KQUEUE) && !hooks.did_duplicate(original, copy)) {
        darwin_close(copy);
        return darwin_fail(DARWIN_ENOMEM);
    }
    descriptor_set_mark(copy, DESCRIPTOR_NO_SIGPIPE,
                        descriptor_has(original, DESCRIPTOR_NO_SIGPIPE));
    return copy;
}

int descriptor_duplicate(int descriptor, int minimum, bool close_on_exec) {
    int command = close_on_exec ? F_DUPFD_CLOEXEC : F_DUPFD;
    if (descriptor_has(minimum, DESCRIPTOR_HIDDEN) && !descriptor_move_hidden(minimum))
        return darwin_fail_from_host();
    return finish_copy(descriptor, fcntl(descriptor_visible(descriptor), command, minimum));
}

int darwin_dup(int descriptor) {
    return finish_copy(descriptor, dup(descriptor_visible(descriptor)));
}

int darwin_dup2(int descriptor, int target) {
    descriptor = descriptor_visible(descriptor);
    if (descriptor == target)
        return darwin_result(dup2(descriptor, target));
    if (descriptor_has(target, ~0u)) {
        // A call that is going to fail must leave the target as it is.
        if (!descriptor_is_open(descriptor))
            return -1;
        if (descriptor_has(target, DESCRIPTOR_HIDDEN) && !descriptor_move_hidden(target))
            return darwin_fail_from_host();
        will_close(target);
    }
    return finish_copy(descriptor, dup2(descriptor, target));
}

int darwin_pipe(int ends[2]) { return darwin_result(pipe(ends)); }

int darwin_getdtablesize() {
    struct rlimit limit;
    descriptors_exchange_limit(nullptr, &limit);
    return limit.rlim_cur < DESCRIPTOR_LIMIT ? limit.rlim_cur : DESCRIPTOR_LIMIT;
}
