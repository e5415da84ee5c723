// What the generated export code is made of.
#include "arch/asm.inc"

.set THIS_ARCH, 1

// arch_export_address(number) jumps into a row of 8-byte routines, each returning one address. A
// table of pointers would need rebasing at every launch; the linker turns these loads into `lea`,
// except where glibc picks a routine by processor, so that the choice is bound directly.
.macro EXPORT_TABLE
FUNCTION arch_export_address
    lea .Lexport_table(%rip), %rax
    mov %edi, %edi
    lea (%rax,%rdi,8), %rax
    jmp *%rax
END arch_export_address
    .section .text.exports, "ax"
    .p2align 3
.Lexport_table:
.endm

.macro EXPORT_ADDRESS target
    .section .text.exports, "ax"
    movq "\target"@GOTPCREL(%rip), %rax
    ret
.endm

.macro EXPORT_ABSENT
    .section .text.exports, "ax"
    .fill 4, 2, 0x0b0f // ud2
.endm

.macro ENTER_FRAME
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
.endm

.macro LEAVE_FRAME
    leave
    .cfi_def_cfa %rsp, 8
.endm

.macro ERRNO_ADAPTER name, target, unused
FUNCTION "\name"
    ENTER_FRAME
    call "\target"
    LEAVE_FRAME
    cmp $-1, %eax
    je darwin_fail_from_host
    ret
END "\name"
.endm

// Extends an int result to the whole register. The target may take eight arguments.
.macro WIDENING_ADAPTER name, target, unused
FUNCTION "\name"
    ENTER_FRAME
    push 24(%rbp)
    push 16(%rbp)
    call "\target"
    cltq
    LEAVE_FRAME
    ret
END "\name"
.endm

// Builds the va_list that va_start would, and passes it after the fixed arguments.
.macro VARIADIC_ADAPTER name, target, fixed
FUNCTION "\name"
    ENTER_FRAME
    sub $208, %rsp
    .set .Lslot, 0
    .irp register, rdi, rsi, rdx, rcx, r8, r9
        .if .Lslot >= \fixed
            mov %\register, 32 + 8 * .Lslot(%rsp)
        .endif
        .if .Lslot == \fixed
            mov %rsp, %\register
        .endif
        .set .Lslot, .Lslot + 1
    .endr
    test %al, %al
    je 1f
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
        movups %xmm\number, 80 + 16 * \number(%rsp)
    .endr
1:  movl $8 * \fixed, (%rsp)
    movl $48, 4(%rsp)
    lea 16(%rbp), %rax
    mov %rax, 8(%rsp)
    lea 32(%rsp), %rax
    mov %rax, 16(%rsp)
    call "\target"
    LEAVE_FRAME
    ret
END "\name"
.endm

// Variadic integers already arrive where fixed ones would.
.macro OPTIONAL_ADAPTER name, target, fixed
FUNCTION "\name"
    jmp "\target"
END "\name"
.endm

// Passes the target as a seventh argument.
.macro CANCELLATION_ADAPTER name, target, unused
FUNCTION "\name"
    movq "\target"@GOTPCREL(%rip), %rax
    push %rax
    .cfi_adjust_cfa_offset 8
    call thread_call_cancellable
    pop %rcx
    .cfi_adjust_cfa_offset -8
    ret
END "\name"
.endm
