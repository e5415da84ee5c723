// Checks the metadata that the runtime follows before any of the program's code has run, so that a
// damaged file ends in a message. The lists of a class without +load are read later, and trusted.
#pragma once

#include "objc/compiled.h"

// Call for every image that arrives, before reading any of them. Needs the runtime lock.
void validate_image(const void *header);

// Call before sliding an ivar. Offsets that can never slide may be read-only.
void validate_ivar_offset(Class cls, const int32_t *offset);
