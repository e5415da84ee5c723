// Brackets for an assembly function, with the unwind information that exceptions need to cross it.
.macro FUNCTION name
    .text
    .p2align 4
    .globl "\name"
    .type "\name", %function
"\name":
    .cfi_startproc
.endm

.macro END name
    .cfi_endproc
    .size "\name", . - "\name"
.endm
