#include "arch/asm.inc"
#include "arch/raw_calls.h"
#include "extended_state.inc"

// Performs the struct raw_call at %r11, keeping every register that the kernel would.
FUNCTION raw_call_entry
    .cfi_undefined %rip
    .irp register, rbx, rbp, rdi, rsi, r8, r9, r10
        push %\register
    .endr
    mov %r11, %rbx
    mov %rsp, %rbp
    sub $XSAVE_SIZE, %rsp
    and $-64, %rsp
    SAVE_EXTENDED_STATE

    cld
    mov %rbx, %rdi
    call *RAW_CALL_PERFORM(%rbx)

    RESTORE_EXTENDED_STATE
    mov %rbp, %rsp
    mov %rbx, %r11
    .irp register, r10, r9, r8, rsi, rdi, rbp, rbx
        pop %\register
    .endr
    pushq RAW_CALL_FLAGS(%r11)
    popfq
    mov RAW_CALL_RESULTS(%r11), %rax
    mov RAW_CALL_RESULTS + 8(%r11), %rdx
    mov RAW_CALL_PC(%r11), %rcx
    mov RAW_CALL_SP(%r11), %rsp
    movl $0, RAW_CALL_IN_PROGRESS(%r11)
    jmp *%rcx
END raw_call_entry
