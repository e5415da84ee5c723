// The layout of <i386/_mcontext.h>. Each part is also a flavor of Mach thread state.
#pragma once

#include <stdint.h>

struct darwin_mcontext {
    struct {
        uint16_t trap_number, cpu;
        uint32_t error;
        uint64_t fault_address;
    } exception;
    struct {
        uint64_t rax, rbx, rcx, rdx, rdi, rsi;
        uint64_t fp, sp; // rbp, rsp
        uint64_t r8, r9, r10, r11, r12, r13, r14, r15;
        uint64_t pc; // rip
        uint64_t rflags, cs, fs, gs;
    } general;
    struct {
        int32_t reserved[2];
        uint8_t fxsave[512];
        int32_t reserved_end;
    } floating;
};

static_assert(sizeof(struct darwin_mcontext) == 712, "the size of _STRUCT_MCONTEXT64");

enum { ARCH_HAS_LINK_REGISTER = 0 };
enum { ARCH_JMP_BUF_SIZE = 148, ARCH_UCONTEXT_REGISTERS_OFFSET = 56 };

// The start of a jmp_buf.
struct jump_registers {
    uint32_t words[20];
};

// The si_code that Darwin's kernel gives each kind of fault on this processor.
enum {
    ARCH_ILLEGAL_INSTRUCTION_CODE = 1, // ILL_ILLOPC
    ARCH_BREAKPOINT_CODE = 1,          // TRAP_BRKPT
    ARCH_BUS_ERROR_CODE = 2,           // BUS_ADRERR
    ARCH_UNMAPPED_ADDRESS_CODE = 1,    // SEGV_MAPERR
};
