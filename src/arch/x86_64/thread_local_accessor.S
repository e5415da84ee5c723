// Takes a descriptor in rdi and returns the variable's address in rax. Only the flags change besides.
#include "arch/asm.inc"
#include "extended_state.inc"

#define SAVED_REGISTERS rdi, rsi, rdx, rcx, r8, r9, r10, r11

FUNCTION thread_local_accessor
    mov 8(%rdi), %rax
    mov %fs:(%rax), %rax
    test %rax, %rax
    jz .Lallocate
    add 16(%rdi), %rax
    ret

.Lallocate:
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .irp register, SAVED_REGISTERS
        push %\register
    .endr
    sub $XSAVE_SIZE, %rsp
    and $-64, %rsp
    cmpb $0, processor_has_xsave(%rip)
    je .Lwithout_xsave

    SAVE_EXTENDED_STATE
    call *thread_local_allocator(%rip)
    mov %rax, %rcx
    RESTORE_EXTENDED_STATE
    mov %rcx, %rax
    jmp .Lrestore

.Lwithout_xsave:
    fxsave (%rsp)
    call *thread_local_allocator(%rip)
    fxrstor (%rsp)

.Lrestore:
    .set .Lsaved_at, -8
    .irp register, SAVED_REGISTERS
        mov .Lsaved_at(%rbp), %\register
        .set .Lsaved_at, .Lsaved_at - 8
    .endr
    leave
    .cfi_def_cfa %rsp, 8
    add 16(%rdi), %rax
    ret
END thread_local_accessor
