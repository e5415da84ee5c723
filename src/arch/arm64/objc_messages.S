// objc_msgSend and its kin. Each finds an implementation and jumps to it with the arguments as the
// caller left them in x0-x8, q0-q7 and on the stack.
#include "arch/asm.inc"
#include "arch/objc_layout.h"
#include "objc_arch.h"

// Calls function(x0, x1, x16), leaving its result in x17 and every argument as it was.
.macro CALL_KEEPING_ARGUMENTS function
    stp x29, x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov x29, sp
    .cfi_def_cfa_register x29
    sub sp, sp, #208
    MOVE_ARGUMENTS stp
    mov x2, x16
    bl \function
    mov x17, x0
    MOVE_ARGUMENTS ldp
    mov sp, x29
    ldp x29, x30, [sp], #16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
.endm

.macro MOVE_ARGUMENTS move_pair
    \move_pair q0, q1, [sp, #0]
    \move_pair q2, q3, [sp, #32]
    \move_pair q4, q5, [sp, #64]
    \move_pair q6, q7, [sp, #96]
    \move_pair x0, x1, [sp, #128]
    \move_pair x2, x3, [sp, #144]
    \move_pair x4, x5, [sp, #160]
    \move_pair x6, x7, [sp, #176]
    \move_pair x8, x9, [sp, #192]
.endm

// Jumps to the method of the class in x16. The key is loaded with acquire order, so that the
// implementation read after it is at least as new.
.macro DISPATCH
    ldr x10, [x16, #CLASS_CACHE]
    ldr w11, [x10, #CACHE_MASK]
    add x10, x10, #CACHE_BUCKETS
    and w12, w11, w1, lsl #BUCKET_SHIFT
1:  add x13, x10, x12
    ldar x9, [x13]
    cmp x9, x1
    b.ne 2f
    ldr x17, [x13, #BUCKET_IMP]
    br x17
2:  add w12, w12, #BUCKET_SIZE
    and w12, w12, w11
    cmp x9, #EMPTY_KEY
    b.ne 1b
    b send_uncached
.endm

.macro ADDRESS_OF register, symbol
    adrp \register, \symbol
    add \register, \register, :lo12:\symbol
.endm

FUNCTION darwin_objc_msgSend
    cmp x0, #0
    b.le 4f
    ldr x16, [x0]
    and x16, x16, #ISA_CLASS_MASK
3:  DISPATCH
4:  b.eq 6f
    and x11, x0, #TAGGED_SLOT_MASK
    ADDRESS_OF x10, darwin_objc_debug_taggedpointer_classes
    cmp x11, #TAGGED_SLOT_MASK
    b.ne 5f
    ubfx x11, x0, #TAGGED_EXTENDED_SLOT_SHIFT, #8
    ADDRESS_OF x10, darwin_objc_debug_taggedpointer_ext_classes
5:  ldr x16, [x10, x11, lsl #3]
    b 3b
    // A message to nil returns zero.
6:  mov x1, #0
    .irp number, 0, 1, 2, 3
        movi d\number, #0
    .endr
    ret
END darwin_objc_msgSend

// x0 points at the receiver and the class to search.
FUNCTION darwin_objc_msgSendSuper
    ldp x0, x16, [x0]
    DISPATCH
END darwin_objc_msgSendSuper

// x0 points at the receiver and the class whose superclass to search.
FUNCTION darwin_objc_msgSendSuper2
    ldp x0, x16, [x0]
    ldr x16, [x16, #CLASS_SUPERCLASS]
    DISPATCH
END darwin_objc_msgSendSuper2

FUNCTION send_uncached
    CALL_KEEPING_ARGUMENTS objc_look_up_for_send
    cbz x17, .Lforward
    br x17
END send_uncached

FUNCTION darwin__objc_msgForward
.Lforward:
    ADDRESS_OF x17, objc_forward_handler
    ldr x17, [x17]
    cbz x17, 1f
    br x17
1:  CALL_KEEPING_ARGUMENTS objc_forwarding_target
    mov x0, x17
    b darwin_objc_msgSend
END darwin__objc_msgForward

FUNCTION darwin_method_invoke
    ldr x17, [x1, #METHOD_IMP]
    ldr x1, [x1, #METHOD_NAME]
    br x17
END darwin_method_invoke

// The block, in x16, takes the receiver's place, and the receiver the selector's.
FUNCTION arch_enter_block
    mov x1, x0
    mov x0, x16
    ldr x17, [x0, #BLOCK_INVOKE]
    br x17
END arch_enter_block

// A structure's address has a register of its own here, so it needs no other entry.
    .globl arch_enter_block_stret, darwin__objc_msgForward_stret
    .set arch_enter_block_stret, arch_enter_block
    .set darwin__objc_msgForward_stret, darwin__objc_msgForward

// The compiler saves a move by naming the register that holds the object.
.macro FROM_REGISTER function, register
FUNCTION \function\()_\register
    mov x0, \register
    b \function
END \function\()_\register
.endm

.irp register, x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, \
    x19, x20, x21, x22, x23, x24, x25, x26, x27, x28
    FROM_REGISTER darwin_objc_retain, \register
    FROM_REGISTER darwin_objc_release, \register
.endr

// Copied for each block that becomes a method. Its data is the block, and the entry to jump to.
    .section .rodata
    .p2align 2
    .globl arch_block_trampoline
arch_block_trampoline:
1:  ldr x16, 1b + TRAMPOLINE_DATA_DISTANCE
    ldr x17, 1b + TRAMPOLINE_DATA_DISTANCE + 8
    br x17
    .org 1b + TRAMPOLINE_SIZE
