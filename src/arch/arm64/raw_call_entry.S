#include "arch/asm.inc"
#include "arch/raw_calls.h"

// A slot below the 128 bytes that Darwin leaves to a function.
.set BELOW_RED_ZONE, 144

.macro PUSH_PAIRS size, first, second, rest:vararg
    stp \first, \second, [sp, #-\size]!
    .ifnb \rest
        PUSH_PAIRS \size, \rest
    .endif
.endm

.macro POP_PAIRS size, first, second, rest:vararg
    .ifnb \rest
        POP_PAIRS \size, \rest
    .endif
    ldp \first, \second, [sp], #\size
.endm

#define GENERAL x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18, x30
#define LOW_VECTORS q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15
#define HIGH_VECTORS q16, q17, q18, q19, q20, q21, q22, q23, q24, q25, q26, q27, q28, q29, q30, q31

// Performs the struct raw_call at x18, keeping every register that the kernel would.
FUNCTION raw_call_entry
    .cfi_undefined x30
    PUSH_PAIRS 16, GENERAL
    PUSH_PAIRS 32, LOW_VECTORS, HIGH_VECTORS
    mov x0, x18
    ldr x1, [x0, #RAW_CALL_PERFORM]
    blr x1
    POP_PAIRS 32, LOW_VECTORS, HIGH_VECTORS
    POP_PAIRS 16, GENERAL

    ldr x0, [x18, #RAW_CALL_FLAGS]
    msr nzcv, x0
    ldr x0, [x18, #RAW_CALL_SP]
    mov sp, x0
    ldp x0, x1, [x18, #RAW_CALL_RESULTS]
    str x17, [sp, #-BELOW_RED_ZONE]!
    add x17, x18, #RAW_CALL_IN_PROGRESS
    ldr x18, [x18, #RAW_CALL_PC]
    stlr wzr, [x17]
    ldr x17, [sp], #BELOW_RED_ZONE
    br x18
END raw_call_entry
