// Tells what kind of program a file holds, as the kernel does on exec.
#pragma once

#include "system/process/loaders.h"

enum program_kind { PROGRAM_UNKNOWN, PROGRAM_MACH_O, PROGRAM_ELF, PROGRAM_SCRIPT };

// Darwin's limit on the "#!" line.
enum { SCRIPT_LINE_SIZE = 512 };

struct program_file {
    enum program_kind kind;
    unsigned processors;         // a bit for each that can run it
    int open_error;              // why it could not be looked at, or 0
    char line[SCRIPT_LINE_SIZE]; // what follows "#!"
};

// Linux has no number for these failures.
enum { ERROR_BAD_MACH_O = -1, ERROR_BAD_PROCESSOR = -2 };

// Returns 0, a host error number or ERROR_BAD_MACH_O.
int inspect_program(const char *path, struct program_file *program);
