// objc_msgSend and its kin. Each finds an implementation and jumps to it with the arguments as the
// caller left them, so only %r10 and %r11 are free. A method that returns a structure in memory has
// that address in %rdi, and the receiver and selector one register later.
#include "arch/asm.inc"
#include "arch/objc_layout.h"
#include "objc_arch.h"

// Calls function(first, second, %r10), leaving its result in %r11 and every argument as it was.
.macro CALL_KEEPING_ARGUMENTS function, first, second
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $192, %rsp
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
        movups %xmm\number, 16 * \number(%rsp)
    .endr
    .set .Lslot, 128
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
        mov %\register, .Lslot(%rsp)
        .set .Lslot, .Lslot + 8
    .endr
    mov \first, %rdi
    mov \second, %rsi
    mov %r10, %rdx
    call \function
    mov %rax, %r11
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
        movups 16 * \number(%rsp), %xmm\number
    .endr
    .set .Lslot, 128
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
        mov .Lslot(%rsp), %\register
        .set .Lslot, .Lslot + 8
    .endr
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
.endm

// Jumps to the method of the class in %r10. A miss needs the class again, so that is kept just
// below the stack pointer.
.macro DISPATCH selector, suffix
    mov %r10, -8(%rsp)
    mov CLASS_CACHE(%r10), %r10
    mov \selector, %r11
    shl $(BUCKET_SHIFT), %r11d
1:  and CACHE_MASK(%r10), %r11d
    cmp CACHE_BUCKETS(%r10,%r11), \selector
    jne 2f
    jmp *CACHE_BUCKETS + BUCKET_IMP(%r10,%r11)
2:  cmpq $(EMPTY_KEY), CACHE_BUCKETS(%r10,%r11)
    lea BUCKET_SIZE(%r11), %r11d
    jne 1b
    mov -8(%rsp), %r10
    jmp send_uncached\suffix
.endm

.macro CLASS_OF_TAGGED receiver
    mov \receiver, %r11
    and $(TAGGED_SLOT_MASK), %r11d
    lea darwin_objc_debug_taggedpointer_classes(%rip), %r10
    cmp $(TAGGED_EXTENDED_MASK), %r11d
    jne 6f
    mov \receiver, %r11
    shr $(TAGGED_EXTENDED_SLOT_SHIFT), %r11d
    movzbl %r11b, %r11d
    lea darwin_objc_debug_taggedpointer_ext_classes(%rip), %r10
6:  mov (%r10,%r11,8), %r10
.endm

// A message to nil returns zero, in `x87_results` of the x87 registers too.
.macro SEND name, receiver, selector, suffix, x87_results=0
    .text
    .p2align 6
FUNCTION \name
    test \receiver, \receiver
    jz 5f
    .ifc \receiver, %rdi
        test $(TAGGED_MASK), %dil
    .else
        test $(TAGGED_MASK), %sil
    .endif
    jnz 4f
    movabs $(ISA_CLASS_MASK), %r10
    and (\receiver), %r10
3:  DISPATCH \selector, \suffix
4:  CLASS_OF_TAGGED \receiver
    jmp 3b
5:  .rept \x87_results
        fldz
    .endr
    mov %rdi, %rax // nil, or the structure's address
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    ret
END \name
.endm

// The first argument points at the receiver and a class: the one to search, or else its subclass.
.macro SEND_SUPER name, receiver, selector, suffix, names_subclass
FUNCTION \name
    mov 8(\receiver), %r10
    mov (\receiver), \receiver
    .if \names_subclass
        mov CLASS_SUPERCLASS(%r10), %r10
    .endif
    DISPATCH \selector, \suffix
END \name
.endm

// The selector's register points at a message_reference.
.macro SEND_BY_REFERENCE name, selector, target
FUNCTION \name
    mov 8(\selector), \selector
    jmp \target
END \name
.endm

// All that comes in a plain form and in a _stret form.
.macro FAMILY receiver, selector, suffix
SEND darwin_objc_msgSend\suffix, \receiver, \selector, \suffix
SEND_SUPER darwin_objc_msgSendSuper\suffix, \receiver, \selector, \suffix, 0
SEND_SUPER darwin_objc_msgSendSuper2\suffix, \receiver, \selector, \suffix, 1
SEND_BY_REFERENCE darwin_objc_msgSend\suffix\()_fixup, \selector, darwin_objc_msgSend\suffix
SEND_BY_REFERENCE darwin_objc_msgSendSuper2\suffix\()_fixup, \selector, \
    darwin_objc_msgSendSuper2\suffix

FUNCTION send_uncached\suffix
    CALL_KEEPING_ARGUMENTS objc_look_up_for_send, \receiver, \selector
    test %r11, %r11
    jz darwin__objc_msgForward\suffix
    jmp *%r11
END send_uncached\suffix

FUNCTION darwin__objc_msgForward\suffix
    mov objc_forward_handler\suffix(%rip), %r11
    test %r11, %r11
    jz 1f
    jmp *%r11
1:  CALL_KEEPING_ARGUMENTS objc_forwarding_target, \receiver, \selector
    mov %r11, \receiver
    jmp darwin_objc_msgSend\suffix
END darwin__objc_msgForward\suffix

FUNCTION darwin_method_invoke\suffix
    mov METHOD_IMP(\selector), %r11
    mov METHOD_NAME(\selector), \selector
    jmp *%r11
END darwin_method_invoke\suffix

// The block, in %r10, takes the receiver's place, and the receiver the selector's.
FUNCTION arch_enter_block\suffix
    mov \receiver, \selector
    mov %r10, \receiver
    jmp *BLOCK_INVOKE(%r10)
END arch_enter_block\suffix
.endm

FAMILY %rdi, %rsi
FAMILY %rsi, %rdx, _stret
SEND darwin_objc_msgSend_fpret, %rdi, %rsi, , 1
SEND darwin_objc_msgSend_fp2ret, %rdi, %rsi, , 2
SEND_BY_REFERENCE darwin_objc_msgSend_fpret_fixup, %rsi, darwin_objc_msgSend_fpret
SEND_BY_REFERENCE darwin_objc_msgSend_fp2ret_fixup, %rsi, darwin_objc_msgSend_fp2ret

// Copied for each block that becomes a method. Its data is the block, and the entry to jump to.
    .section .rodata
    .globl arch_block_trampoline
arch_block_trampoline:
1:  mov 1b + TRAMPOLINE_DATA_DISTANCE(%rip), %r10
    jmp *1b + TRAMPOLINE_DATA_DISTANCE + 8(%rip)
    .org 1b + TRAMPOLINE_SIZE, 0xcc
