// A fault goes as a message to its thread's exception port, then to the task's, and becomes a
// signal only if neither handles it.
#pragma once

#include "system/mach/exception_abi.h"
#include "system/mach/ipc.h"
#include "system/signals/signals.h"

// The first id in <mach/exc.defs>, whose codes have 32 bits, and in <mach/mach_exc.defs>. Each
// behavior has the next.
enum { FIRST_NARROW_EXCEPTION_ID = 2401, FIRST_WIDE_EXCEPTION_ID = 2405 };

// No flavor of ours is longer.
enum { MAX_STATE_WORDS = 224 };

// What follows the codes in a request, and the result in a reply. Only `count` words are there.
struct exception_state {
    int flavor;
    unsigned count;
    uint32_t words[MAX_STATE_WORDS];
};

static inline size_t exception_state_size(const struct exception_state *state) {
    return offsetof(struct exception_state, words) + state->count * sizeof *state->words;
}

struct exception_action {
    darwin_mach_port_t port;
    unsigned behavior;
    int flavor;
};

static inline unsigned basic_behavior(unsigned behavior) {
    return behavior & ~DARWIN_MACH_EXCEPTION_MASK;
}

// What the task or the calling thread does about an exception. The caller gets a send right to the
// port.
struct exception_action exception_action_of(darwin_mach_port_t owner, int exception);

signals_fault_hook exception_raise;
