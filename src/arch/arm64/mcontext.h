// The layout of <arm/_mcontext.h>. Each part is also a flavor of Mach thread state.
#pragma once

#include <stdint.h>

struct darwin_mcontext {
    struct {
        uint64_t fault_address;
        uint32_t syndrome, number;
    } exception;
    struct {
        uint64_t x[29];
        uint64_t fp, lr, sp, pc;
        uint32_t cpsr, flags;
    } general;
    struct {
        __uint128_t v[32];
        uint32_t fpsr, fpcr;
    } floating;
};

static_assert(sizeof(struct darwin_mcontext) == 816, "the size of _STRUCT_MCONTEXT64");

enum { ARCH_HAS_LINK_REGISTER = 1 };
enum { ARCH_JMP_BUF_SIZE = 192, ARCH_UCONTEXT_REGISTERS_OFFSET = 64 };

// The start of a jmp_buf.
struct jump_registers {
    uint32_t words[44];
};

// The si_code that Darwin's kernel gives each kind of fault on this processor.
enum {
    ARCH_ILLEGAL_INSTRUCTION_CODE = 2, // ILL_ILLTRP
    ARCH_BREAKPOINT_CODE = 0,
    ARCH_BUS_ERROR_CODE = 1,        // BUS_ADRALN
    ARCH_UNMAPPED_ADDRESS_CODE = 2, // SEGV_ACCERR
};
