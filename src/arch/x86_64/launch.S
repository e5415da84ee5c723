// How the process starts, and how the program is entered.
#include "arch/asm.inc"

// The kernel starts here, with sp at argc. No pointer in our data is valid yet.
FUNCTION start
    .cfi_undefined %rip
    call rebase_self
    xor %edx, %edx // no exit handler from a dynamic linker
    jmp _start     // glibc sets itself up, and calls main
END start

FUNCTION arch_call_on_stack
    .cfi_undefined %rip
    mov %rdi, %rsp
    mov %rdx, %rdi
    xor %ebp, %ebp
    call *%rsi
    ud2
END arch_call_on_stack

FUNCTION arch_enter
    .cfi_undefined %rip
    mov %rsi, %rsp
    xor %ebp, %ebp
    jmp *%rdi
END arch_enter
