// What Darwin reports about the processor.
#pragma once

#include "processor_identity.h"

#include <stdint.h>

enum { ARCH_VARIABLE_TEXT_SIZE = 512 };

// The sysctl variables that only this processor has. Null past the last.
const char *arch_variable_name(unsigned index);

// Returns the value of a variable that is a number. One that is text is appended to `text`.
int arch_variable_value(unsigned index, char text[ARCH_VARIABLE_TEXT_SIZE]);

// The bits of the commpage's capabilities that stand for instructions.
uint64_t arch_capabilities();

// Fills in the fields of the commpage that only this processor has.
void arch_fill_commpage(uint8_t *page);
