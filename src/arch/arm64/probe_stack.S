#include "arch/asm.inc"

// Touches each page of a frame of x9 bytes, so that it cannot step over the stack's guard. Callers
// expect every register to survive.
FUNCTION arch_probe_stack
    stp x9, x10, [sp, #-16]!
    .cfi_adjust_cfa_offset 16
    add x10, sp, #16
    b 2f
1:  sub x10, x10, #4096
    ldrb wzr, [x10]
    sub x9, x9, #4096
2:  cmp x9, #4096
    b.hi 1b
    sub x10, x10, x9
    ldrb wzr, [x10]
    ldp x9, x10, [sp], #16
    .cfi_adjust_cfa_offset -16
    ret
END arch_probe_stack
