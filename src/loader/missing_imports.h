// An import that is missing but may never be used is bound to an inaccessible address of its own.
// Calling it or reading it faults, and the fault handler prints the message kept here.
#pragma once

#include <stdint.h>

// The message is the current failure. The same message gets the same address. 0 on failure.
uintptr_t missing_import_address(const char *symbol);
