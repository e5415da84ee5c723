// Programs from before LC_MAIN bring start-up code of their own, which has its own dealings with
// dyld.
#pragma once

#include "loader/image.h"
#include "mydyld/loader.h"

// argc, environ and the others, if the program holds them itself; else null.
const struct program_vars *own_program_vars(const struct macho *macho);

// Old crt code has a __dyld section, through which it looks up the loader's functions by name.
void connect_old_crt(const struct image *image);

// The oldest crt code asks for initializers itself. If this program's does, returns true and calls
// `run` when asked.
bool defer_initializers_to_crt(void (*run)());
