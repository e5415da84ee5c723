// <libunwind.h>: unwinding a frame at a time. The values are that header's, which LLVM publishes.
#pragma once

#include "arch/unwind.h"

enum {
    UNW_ESUCCESS = 0,
    UNW_EUNSPEC = -6540,
    UNW_ENOMEM = -6541,
    UNW_EBADREG = -6542,
    UNW_EINVAL = -6547,
    UNW_ENOINFO = -6549,
};

enum { UNW_REG_IP = -1, UNW_REG_SP = -2 };

struct unwind_cursor {
    struct unwind_registers registers;
    bool after_call; // the pc is a return address, which may lie just past its function
};

static_assert(sizeof(struct unwind_cursor) <= UNWIND_CURSOR_WORDS * sizeof(uint64_t),
              "it must fit in an unw_cursor_t");

static inline uint64_t *cursor_register(struct unwind_cursor *cursor, int number) {
    return &cursor->registers.words[arch_unwind_word(number)];
}

// Moves to the caller, even one that cannot be unwound itself. False if there is none to be found.
bool cursor_step(struct unwind_cursor *cursor);
