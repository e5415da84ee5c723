#include "arch/asm.inc"

// Touches each page of a frame of %rax bytes, so that it cannot step over the stack's guard. Callers
// expect every register to survive.
FUNCTION arch_probe_stack
    push %rcx
    .cfi_adjust_cfa_offset 8
    push %rax
    .cfi_adjust_cfa_offset 8
    lea 24(%rsp), %rcx
    jmp 2f
1:  sub $4096, %rcx
    testb $0, (%rcx)
    sub $4096, %rax
2:  cmp $4096, %rax
    ja 1b
    sub %rax, %rcx
    testb $0, (%rcx)
    pop %rax
    .cfi_adjust_cfa_offset -8
    pop %rcx
    .cfi_adjust_cfa_offset -8
    ret
END arch_probe_stack
