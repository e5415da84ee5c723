// The ways in and out of a struct unwind_registers.
#include "arch/asm.inc"

.set SP_OFFSET, 7 * 8
.set PC_OFFSET, 16 * 8
.set RDI_OFFSET, 4 * 8

// Applies a macro to each register but %rsp, and to its offset.
.macro EACH_REGISTER action
    .set .Loffset, 0
    .irp register, rax, rbx, rcx, rdx, rdi, rsi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15
        .if .Loffset != SP_OFFSET
            \action %\register, .Loffset
        .endif
        .set .Loffset, .Loffset + 8
    .endr
.endm

.macro SAVE register, offset
    mov \register, \offset(%rdi)
.endm

.macro LOAD register, offset
    .if \offset != RDI_OFFSET
        mov \offset(%rdi), \register
    .endif
.endm

.macro DESCRIBE register, offset
    .cfi_offset \register, \offset
.endm

FUNCTION arch_save_unwind_registers
    EACH_REGISTER SAVE
    lea 8(%rsp), %rax
    mov %rax, SP_OFFSET(%rdi)
    mov (%rsp), %rax
    mov %rax, PC_OFFSET(%rdi)
    xor %eax, %eax
    ret
END arch_save_unwind_registers

// The structure may lie below the new stack pointer, where a signal would overwrite it, so the
// last values go by way of the new stack.
FUNCTION arch_load_unwind_registers
    mov SP_OFFSET(%rdi), %rax
    mov PC_OFFSET(%rdi), %rcx
    mov RDI_OFFSET(%rdi), %rdx
    mov %rcx, -8(%rax)
    mov %rdx, -16(%rax)
    sub $16, %rax
    push %rax
    EACH_REGISTER LOAD
    pop %rsp
    pop %rdi
    ret
END arch_load_unwind_registers

// During the call, the structure poses as this function's frame.
FUNCTION arch_call_as_if_from
    push %rbx
    mov %rdi, %rbx
    .cfi_remember_state
    .cfi_def_cfa %rbx, 0
    EACH_REGISTER DESCRIBE
    .cfi_offset %rsp, SP_OFFSET
    .cfi_offset %rip, PC_OFFSET
    mov %rdx, %rdi
    call *%rsi
    pop %rbx
    .cfi_restore_state
    ret
END arch_call_as_if_from
