// Saving and loading registers for setjmp and ucontext. All else is done in system/context.
#include "arch/asm.inc"

// In struct jump_registers.
.set JUMP_SP, 96
.set JUMP_FLOATS, 104

// In struct darwin_mcontext, and its place in a ucontext_t.
.set SAVED_X, 16
.set SAVED_SP, 264 // and the pc after it
.set SAVED_V, 288
.set IN_UCONTEXT, 64

// Each moves the registers that a call preserves, with `stp` or `ldp`.
.macro INTEGERS move, base, offset
    \move x19, x20, [\base, #\offset]
    \move x21, x22, [\base, #\offset + 16]
    \move x23, x24, [\base, #\offset + 32]
    \move x25, x26, [\base, #\offset + 48]
    \move x27, x28, [\base, #\offset + 64]
    \move x29, x30, [\base, #\offset + 80]
.endm

.macro FLOATS move, width, size, base, offset
    \move \width\()8, \width\()9, [\base, #\offset]
    \move \width\()10, \width\()11, [\base, #\offset + 2 * \size]
    \move \width\()12, \width\()13, [\base, #\offset + 4 * \size]
    \move \width\()14, \width\()15, [\base, #\offset + 6 * \size]
.endm

FUNCTION arch_setjmp
    mov w1, #1
    b arch_sigsetjmp
END arch_setjmp

FUNCTION arch_setjmp_without_mask
    mov w1, #0
    b arch_sigsetjmp
END arch_setjmp_without_mask

FUNCTION arch_sigsetjmp
    INTEGERS stp, x0, 0
    FLOATS stp, d, 8, x0, JUMP_FLOATS
    mov x9, sp
    str x9, [x0, #JUMP_SP]
    b context_finish_setjmp
END arch_sigsetjmp

FUNCTION arch_long_jump
    INTEGERS ldp, x0, 0
    FLOATS ldp, d, 8, x0, JUMP_FLOATS
    ldr x9, [x0, #JUMP_SP]
    mov sp, x9
    mov w0, w1
    ret
END arch_long_jump

.macro CAPTURE base
    add x10, x0, #\base
    INTEGERS stp, x10, (SAVED_X + 19 * 8)
    FLOATS stp, q, 16, x10, (SAVED_V + 8 * 16)
    mov x9, sp
    stp x9, x30, [x10, #SAVED_SP]
    str xzr, [x10, #SAVED_X]
.endm

FUNCTION arch_capture_registers
    CAPTURE 0
    ret
END arch_capture_registers

FUNCTION arch_getcontext
    CAPTURE IN_UCONTEXT
    b context_finish_getcontext
END arch_getcontext

FUNCTION arch_swapcontext
    CAPTURE IN_UCONTEXT
    b context_finish_swapcontext
END arch_swapcontext

// The stack pointer moves last: the registers may lie below it, where a signal would overwrite them.
FUNCTION arch_resume
    mov x10, x0
    INTEGERS ldp, x10, (SAVED_X + 19 * 8)
    FLOATS ldp, q, 16, x10, (SAVED_V + 8 * 16)
    ldp x0, x1, [x10, #SAVED_X]
    ldp x2, x3, [x10, #SAVED_X + 16]
    ldp x4, x5, [x10, #SAVED_X + 32]
    ldp x6, x7, [x10, #SAVED_X + 48]
    ldp x9, x16, [x10, #SAVED_SP]
    mov sp, x9
    br x16
END arch_resume

// Where a context from arch_prepare_call begins.
FUNCTION arch_start_context
    .cfi_undefined x30
    blr x19
    mov x0, x21
    blr x20
    udf #0
END arch_start_context
