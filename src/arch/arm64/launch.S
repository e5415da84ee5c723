// How the process starts, and how the program is entered.
#include "arch/asm.inc"

// The kernel starts here, with sp at argc. No pointer in our data is valid yet.
FUNCTION start
    .cfi_undefined x30
    bl rebase_self
    mov x0, #0 // no exit handler from a dynamic linker
    b _start   // glibc sets itself up, and calls main
END start

FUNCTION arch_call_on_stack
    .cfi_undefined x30
    mov sp, x0
    mov x0, x2
    mov x29, #0
    blr x1
    udf #0
END arch_call_on_stack

FUNCTION arch_enter
    .cfi_undefined x30
    mov sp, x1
    mov x29, #0
    mov x30, #0
    br x0
END arch_enter
