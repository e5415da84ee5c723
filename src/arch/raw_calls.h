// Catching the system calls that a program makes without libSystem. Each traps to a signal handler,
// which only decodes it: the call itself runs outside the handler, on a stack of ours.
#pragma once

// Offsets in struct raw_call.
#define RAW_CALL_RESULTS 0
#define RAW_CALL_FLAGS 16
#define RAW_CALL_PC 24
#define RAW_CALL_SP 32
#define RAW_CALL_PERFORM 40
#define RAW_CALL_IN_PROGRESS 48

#ifndef __ASSEMBLER__

#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum raw_call_kind { RAW_CALL_BSD, RAW_CALL_MACH, RAW_CALL_SET_SLOTS, RAW_CALL_INVALID };

enum { RAW_CALL_ARGUMENTS = 9 };

// The bytes below the stack pointer that a function may use.
enum { RED_ZONE = 128 };

struct raw_request {
    enum raw_call_kind kind;
    unsigned number;
    long arguments[RAW_CALL_ARGUMENTS];
};

// The registers to return to the program with.
struct raw_return {
    long results[2];
    uint64_t flags, pc, sp;
};

struct raw_call {
    struct raw_return back;
    void (*perform)(struct raw_call *);
    _Atomic int in_progress; // cleared once the thread has no more use for this or for its stack
    struct raw_request request;
};

static_assert(offsetof(struct raw_call, back.sp) == RAW_CALL_SP &&
                  offsetof(struct raw_call, in_progress) == RAW_CALL_IN_PROGRESS,
              "the offsets above");

struct adaptation {
    bool needs_traps;
    void *islands; // a mapping that the code now branches to, or null
    size_t islands_size;
};

// Makes code that has not run yet usable, or finds that it is. `slots_offset` leads from the host's
// thread pointer to a pointer to Darwin's thread slots. False, with errno set, if it cannot.
bool arch_adapt_code(uint8_t *start, size_t size, ptrdiff_t slots_offset,
                     struct adaptation *result);

// The same for code that the program has generated: `replace` is to store each trap that it needs.
void arch_adapt_generated_code(uint8_t *start, size_t size,
                               void (*replace)(uint32_t *site, uint32_t trap));

// Makes this thread's raw calls trap. Null if that takes no doing.
extern void (*const arch_enable_traps)();

enum trap { TRAP_NOT_OURS, TRAP_HANDLED, TRAP_RAW_CALL };

enum trap arch_decode_trap(const siginfo_t *info, ucontext_t *context, void *slots,
                           struct raw_request *request, struct raw_return *back);

// Makes the return from the handler go to call->perform, on the given stack, and from there back.
void arch_divert_to_call(ucontext_t *context, struct raw_call *call, uintptr_t stack_top);

// A BSD call reports failure in the carry flag.
void arch_set_carry(struct raw_return *back, bool carry);

#endif
