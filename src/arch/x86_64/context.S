// Saving and loading registers for setjmp and ucontext. All else is done in system/context.
#include "arch/asm.inc"

// In struct jump_registers.
.set JUMP_SP, 48
.set JUMP_PC, 56
.set JUMP_MXCSR, 64
.set JUMP_X87_CONTROL, 68

// In struct darwin_mcontext, and its place in a ucontext_t.
.set SAVED_rbx, 24
.set SAVED_rcx, 32
.set SAVED_rdx, 40
.set SAVED_rdi, 48
.set SAVED_rsi, 56
.set SAVED_rbp, 64
.set SAVED_rsp, 72
.irp number, 8, 9, 12, 13, 14, 15
    .set SAVED_r\number, 16 + 8 * \number
.endr
.set SAVED_PC, 144
.set SAVED_X87_CONTROL, 192
.set SAVED_MXCSR, 216
.set IN_UCONTEXT, 56

FUNCTION arch_setjmp
    mov $1, %esi
    jmp arch_sigsetjmp
END arch_setjmp

FUNCTION arch_setjmp_without_mask
    xor %esi, %esi
    jmp arch_sigsetjmp
END arch_setjmp_without_mask

FUNCTION arch_sigsetjmp
    .set .Loffset, 0
    .irp register, rbx, rbp, r12, r13, r14, r15
        mov %\register, .Loffset(%rdi)
        .set .Loffset, .Loffset + 8
    .endr
    lea 8(%rsp), %rax
    mov %rax, JUMP_SP(%rdi)
    mov (%rsp), %rax
    mov %rax, JUMP_PC(%rdi)
    stmxcsr JUMP_MXCSR(%rdi)
    fnstcw JUMP_X87_CONTROL(%rdi)
    jmp context_finish_setjmp
END arch_sigsetjmp

// The floating-point controls come back too, since a signal handler starts with the defaults.
FUNCTION arch_long_jump
    .set .Loffset, 0
    .irp register, rbx, rbp, r12, r13, r14, r15
        mov .Loffset(%rdi), %\register
        .set .Loffset, .Loffset + 8
    .endr
    ldmxcsr JUMP_MXCSR(%rdi)
    fldcw JUMP_X87_CONTROL(%rdi)
    mov %esi, %eax
    mov JUMP_PC(%rdi), %rdx
    mov JUMP_SP(%rdi), %rsp
    jmp *%rdx
END arch_long_jump

.macro CAPTURE base
    .irp register, rbx, rbp, r12, r13, r14, r15
        mov %\register, \base + SAVED_\register(%rdi)
    .endr
    lea 8(%rsp), %rax
    mov %rax, \base + SAVED_rsp(%rdi)
    mov (%rsp), %rax
    mov %rax, \base + SAVED_PC(%rdi)
    stmxcsr \base + SAVED_MXCSR(%rdi)
    fnstcw \base + SAVED_X87_CONTROL(%rdi)
.endm

FUNCTION arch_capture_registers
    CAPTURE 0
    ret
END arch_capture_registers

FUNCTION arch_getcontext
    CAPTURE IN_UCONTEXT
    jmp context_finish_getcontext
END arch_getcontext

FUNCTION arch_swapcontext
    CAPTURE IN_UCONTEXT
    jmp context_finish_swapcontext
END arch_swapcontext

// The stack pointer moves last: the registers may lie below it, where a signal would overwrite them.
FUNCTION arch_resume
    mov %rdi, %rax
    .irp register, rbx, rbp, r12, r13, r14, r15, rdi, rsi, rdx, rcx, r8, r9
        mov SAVED_\register(%rax), %\register
    .endr
    ldmxcsr SAVED_MXCSR(%rax)
    fldcw SAVED_X87_CONTROL(%rax)
    mov SAVED_PC(%rax), %r11
    mov SAVED_rsp(%rax), %rsp
    xor %eax, %eax
    jmp *%r11
END arch_resume

// Where a context from arch_prepare_call begins.
FUNCTION arch_start_context
    .cfi_undefined %rip
    call *%r12
    mov %r14, %rdi
    call *%r13
    ud2
END arch_start_context
