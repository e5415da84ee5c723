// Keeping the x87, SSE, AVX and AVX-512 registers across a call, on a stack aligned to 64 bytes.
// Both macros change %rax and %rdx.
.set XSAVE_COMPONENTS, 0xe7
.set XSAVE_SIZE, 2688
.set XSAVE_HEADER, 512

.macro SAVE_EXTENDED_STATE
    xor %edx, %edx
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
        mov %rdx, XSAVE_HEADER + 8 * \word(%rsp)
    .endr
    mov $XSAVE_COMPONENTS, %eax
    xsave64 (%rsp)
.endm

.macro RESTORE_EXTENDED_STATE
    xor %edx, %edx
    mov $XSAVE_COMPONENTS, %eax
    xrstor64 (%rsp)
.endm
