// Takes a descriptor in rdi and returns the variable's address in rax. Only the flags change besides.
#include "arch/asm.inc"

#define SAVED_REGISTERS rdi, rsi, rdx, rcx, r8, r9, r10, r11
#define XSAVE_COMPONENTS 0xe7 // x87, SSE, AVX and AVX-512
#define XSAVE_SIZE 2688
#define XSAVE_HEADER 512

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

    xor %edx, %edx
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        mov %rdx, XSAVE_HEADER + 8 * \word(%rsp)
    .endr
    mov $XSAVE_COMPONENTS, %eax
    xsave (%rsp)
    call *thread_local_allocator(%rip)
    mov %rax, %rcx
    xor %edx, %edx
    mov $XSAVE_COMPONENTS, %eax
    xrstor (%rsp)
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
