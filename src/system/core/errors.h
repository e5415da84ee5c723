// The program and the host's libc share one errno. A function named darwin_* leaves a Darwin number
// in it; a host function leaves a Linux number, which is translated once, by whoever called it.
#pragma once

#include "system/core/errno_abi.h"

#include <errno.h>

int errno_to_darwin(int host);

// Whether the host's errno tells of a lack of descriptors or memory.
static inline bool errno_is_shortage() {
    return errno == EMFILE || errno == ENFILE || errno == ENOMEM;
}

// Translates errno after a host call has failed. Returns -1.
long darwin_fail_from_host();

// Returns -1.
static inline int darwin_fail(int darwin_error) {
    errno = darwin_error;
    return -1;
}

// Each passes on a host call's result, translating errno if that is -1 or null.
static inline long darwin_result(long host) { return host == -1 ? darwin_fail_from_host() : host; }

static inline void *darwin_pointer_result(void *host) {
    if (!host)
        darwin_fail_from_host();
    return host;
}

// Ends the program with "dyld[PID]: MESSAGE" and SIGABRT. The message names the function that was
// asked for something that Darwin can do and we cannot, or that Darwin itself treats as fatal.
[[gnu::format(printf, 1, 2), noreturn]] void stop_program(const char *format, ...);
