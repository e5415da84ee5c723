// What the checks find. Each finding is written at once, and counted for the verdict.
#pragma once

#include "tools/info/tool.h"

enum severity {
    SEVERITY_ERROR,   // macOS would not launch it
    SEVERITY_WARNING, // it may launch, on some Macs or until it makes some call
    SEVERITY_MYDYLD,  // macOS would, and mydyld would not
    SEVERITY_COUNT
};

struct finding {
    enum severity severity;
    const char *code; // for scripts
    const char *fix;
};

PRINTF_LIKE(3)
void report(const struct image *image, struct finding finding, const char *format, ...);

// macOS has the symbol in that library, as far as we know, and mydyld does not.
void report_lacking(const char *library, const char *symbol);

static inline bool checking_a_program() {
    return context.program->macho.header->filetype == MH_EXECUTE;
}

// What the kernel and dyld ask of the file that was named.
void check_main_file();

// Of every file that would be loaded.
void check_signatures();
void check_libraries();
void check_symbols();
