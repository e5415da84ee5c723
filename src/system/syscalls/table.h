// The raw calls that a function of libSystem carries out with the same arguments.
#pragma once

#include "arch/raw_calls.h"

enum call_result {
    RETURNS_INT,   // -1, with errno set, if it fails
    RETURNS_LONG,  // the same
    RETURNS_ERROR, // 0 or an error number
    RETURNS_VOID,
};

struct call_row {
    uint16_t number;
    char function[32];
    uint8_t result;
    uint8_t fixed; // how many arguments come before "...", if it has that
};

const struct call_row *find_call_row(enum raw_call_kind kind, unsigned number);
