// The ways in and out of a struct unwind_registers.
#include "arch/asm.inc"

.set SP_OFFSET, 31 * 8
.set PC_OFFSET, 32 * 8
.set FLOATS_OFFSET, 34 * 8

// The column in which libgcc takes a return address that is not the value of x30.
#define PC_COLUMN 96

// Applies `ldr` or `str` to all but x0 and sp.
.macro EACH_REGISTER action
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        \action d\n, [x0, FLOATS_OFFSET + 8 * \n]
        .if \n > 0 && \n < 31
            \action x\n, [x0, 8 * \n]
        .endif
    .endr
.endm

FUNCTION arch_save_unwind_registers
    EACH_REGISTER str
    str x0, [x0]
    mov x1, sp
    stp x1, x30, [x0, SP_OFFSET]
    str xzr, [x0, PC_OFFSET + 8]
    mov x0, 0
    ret
END arch_save_unwind_registers

// x16 and x17 are lost, as in any call.
FUNCTION arch_load_unwind_registers
    EACH_REGISTER ldr
    ldp x16, x30, [x0, SP_OFFSET]
    ldr x0, [x0]
    mov sp, x16
    ret
END arch_load_unwind_registers

// Begins a DWARF expression of `length` bytes with the value of x19 + offset.
.macro X19_PLUS offset, length
    .cfi_escape \length, 0x70 + 19, (\offset) & 0x7f | 0x80, (\offset) >> 7 // DW_OP_breg19
.endm

.macro SAVED_AT column, offset
    .cfi_escape 0x10, \column // DW_CFA_expression
    X19_PLUS \offset, 3
.endm

// libgcc finds a signal's frame from the CFA, so that has to be the real stack pointer.
FUNCTION arch_call_as_if_from
    .cfi_return_column PC_COLUMN
    stp x19, x30, [sp, -16]!
    mov x19, x0
    .cfi_escape 0x0f // DW_CFA_def_cfa_expression
    X19_PLUS SP_OFFSET, 4
    .cfi_escape 0x06 // DW_OP_deref
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
        SAVED_AT \n, (8 * \n)
    .endr
    .irp n, 8,9,10,11,12,13,14,15
        SAVED_AT (64 + \n), (FLOATS_OFFSET + 8 * \n)
    .endr
    SAVED_AT PC_COLUMN, PC_OFFSET
    mov x0, x2
    blr x1
    ldp x19, x30, [sp], 16
    ret
END arch_call_as_if_from
