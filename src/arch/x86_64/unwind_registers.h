// DWARF's register numbers. Include arch/unwind.h.
#pragma once

enum {
    DWARF_FP = 6,
    DWARF_SP = 7,
    DWARF_PC = 16,
    DWARF_RETURN_ADDRESS = 16,
    DWARF_FIRST_FLOAT = 17,
};

enum { DWARF_FIRST_PRESERVED_FLOAT = DWARF_FIRST_FLOAT, PRESERVED_FLOAT_COUNT = 0 };

enum { UNWIND_REGISTER_WORDS = 21, UNWIND_CURSOR_WORDS = 33 };
enum { UNWIND_MODE_DWARF = 0x04000000 };

// glibc uses %rbp as one more register.
enum { HOST_KEEPS_FRAME_POINTERS = 0 };
