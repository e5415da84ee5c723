// What the generated export code is made of.
#include "arch/asm.inc"

.set THIS_ARCH, 2

// arch_export_address(number) jumps into a row of 12-byte routines, each returning one address. They
// load it from the GOT, so that a routine that glibc picks by processor is bound directly.
.macro EXPORT_TABLE
FUNCTION arch_export_address
    adr x1, .Lexport_table
    mov w2, #12
    umaddl x1, w0, w2, x1
    br x1
END arch_export_address
    .section .text.exports, "ax"
    .p2align 2
.Lexport_table:
.endm

.macro EXPORT_ADDRESS target
    .section .text.exports, "ax"
    adrp x0, :got:"\target"
    ldr x0, [x0, :got_lo12:"\target"]
    ret
.endm

.macro EXPORT_ABSENT
    .section .text.exports, "ax"
    .fill 3, 4, 0 // udf
.endm

.macro ENTER_FRAME
    stp x29, x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov x29, sp
.endm

.macro LEAVE_FRAME
    ldp x29, x30, [sp], #16
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
.endm

.macro ERRNO_ADAPTER name, target, unused
FUNCTION "\name"
    ENTER_FRAME
    bl "\target"
    cmn w0, #1
    b.ne 1f
    bl darwin_fail_from_host
1:  LEAVE_FRAME
    ret
END "\name"
.endm

// Extends an int result to the whole register. The target may take eight arguments.
.macro WIDENING_ADAPTER name, target, unused
FUNCTION "\name"
    ENTER_FRAME
    bl "\target"
    sxtw x0, w0
    LEAVE_FRAME
    ret
END "\name"
.endm

// Darwin passes every variadic argument on the stack, and its va_list just points there.
.macro VARIADIC_ADAPTER name, target, fixed
FUNCTION "\name"
    mov x\fixed, sp
    b "\target"
END "\name"
.endm

// Moves variadic integers from the stack to where fixed ones would be.
.macro OPTIONAL_ADAPTER name, target, fixed
FUNCTION "\name"
    .irp number, 1, 2, 3, 4, 5, 6, 7
        .if \number >= \fixed
            ldr x\number, [sp, #8 * (\number - \fixed)]
        .endif
    .endr
    b "\target"
END "\name"
.endm

// Passes the target as a seventh argument.
.macro CANCELLATION_ADAPTER name, target, unused
FUNCTION "\name"
    adrp x6, :got:"\target"
    ldr x6, [x6, :got_lo12:"\target"]
    b thread_call_cancellable
END "\name"
.endm
