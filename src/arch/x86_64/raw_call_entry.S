#include "arch/asm.inc"
#include "arch/raw_calls.h"

// The x87, SSE, AVX and AVX-512 parts of the state, and room for them.
.set SAVED_STATE, 0xe7
.set STATE_SIZE, 2688
.set STATE_HEADER, 512

// Performs the struct raw_call at %r11, keeping every register that the kernel would.
FUNCTION raw_call_entry
    .cfi_undefined %rip
    .irp register, rbx, rbp, rdi, rsi, r8, r9, r10
        push %\register
    .endr
    mov %r11, %rbx
    mov %rsp, %rbp
    sub $STATE_SIZE, %rsp
    and $-64, %rsp
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        movq $0, STATE_HEADER + 8 * \word(%rsp)
    .endr
    mov $SAVED_STATE, %eax
    xor %edx, %edx
    xsave64 (%rsp)

    cld
    mov %rbx, %rdi
    call *RAW_CALL_PERFORM(%rbx)

    mov $SAVED_STATE, %eax
    xor %edx, %edx
    xrstor64 (%rsp)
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
