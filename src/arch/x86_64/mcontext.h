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

_Static_assert(sizeof(struct darwin_mcontext) == 712, "the size of _STRUCT_MCONTEXT64");

// The start of a jmp_buf.
struct jump_registers {
    uint32_t words[20];
};
