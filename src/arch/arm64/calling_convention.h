// Where Darwin's arm64 differs from Linux's in what it passes and how. Include arch/arch.h.
#pragma once

#define ARCH_NAME "arm64"
enum { DARWIN_PAGE_SIZE = 16384 };

typedef double darwin_long_double;

// Variadic arguments all lie on the stack, and a va_list points at the next.
typedef void *darwin_va_list;

// A Linux va_list whose register offsets are 0 reads from the stack alone.
static inline struct darwin_arguments darwin_arguments_of(darwin_va_list list) {
    struct darwin_arguments arguments = {};
    arguments.host.__stack = list;
    return arguments;
}

static inline darwin_va_list darwin_va_list_of(const struct darwin_arguments *rest) {
    return rest->host.__stack;
}
