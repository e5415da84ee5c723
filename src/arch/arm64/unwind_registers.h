// DWARF's register numbers. Include arch/unwind.h.
#pragma once

enum {
    DWARF_FP = 29,
    DWARF_SP = 31,
    DWARF_PC = 32,
    DWARF_RETURN_ADDRESS = 30,
    DWARF_FIRST_FLOAT = 64,
};

// d8 to d15
enum { DWARF_FIRST_PRESERVED_FLOAT = 72, PRESERVED_FLOAT_COUNT = 8 };

enum { UNWIND_REGISTER_WORDS = 66, UNWIND_CURSOR_WORDS = 78 };
enum { UNWIND_MODE_DWARF = 0x03000000 };

// glibc links its frames, and so does the kernel when it calls a signal handler.
enum { HOST_KEEPS_FRAME_POINTERS = 1 };
