// Takes a descriptor in x0 and returns the variable's address there. Only x16 and x17 change besides.
#include "arch/asm.inc"

#define FRAME_SIZE (16 + 18 * 8 + 32 * 16)

.macro EACH_SAVED_REGISTER transfer
    .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        \transfer x\number, [sp, #16 + 8 * \number]
    .endr
    \transfer x18, [sp, #16 + 8 * 16]
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        \transfer q\number, [sp, #16 + 18 * 8 + 16 * \number]
    .endr
.endm

FUNCTION thread_local_accessor
    ldr x16, [x0, #8]
    mrs x17, tpidr_el0
    ldr x17, [x17, x16]
    cbz x17, .Lallocate
.Lfound:
    ldr x16, [x0, #16]
    add x0, x17, x16
    ret

.Lallocate:
    sub sp, sp, #FRAME_SIZE
    .cfi_def_cfa_offset FRAME_SIZE
    stp x29, x30, [sp]
    .cfi_offset x29, -FRAME_SIZE
    .cfi_offset x30, 8 - FRAME_SIZE
    mov x29, sp
    str x0, [sp, #16]
    EACH_SAVED_REGISTER str
    adrp x16, thread_local_allocator
    ldr x16, [x16, :lo12:thread_local_allocator]
    blr x16
    mov x17, x0
    EACH_SAVED_REGISTER ldr
    ldr x0, [sp, #16]
    ldp x29, x30, [sp]
    add sp, sp, #FRAME_SIZE
    b .Lfound
END thread_local_accessor
