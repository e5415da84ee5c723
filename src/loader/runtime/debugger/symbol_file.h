// Describes a mapped image in the format that gdb reads: an ELF file with no code in it, only the
// sections' addresses, the symbols and the unwind information.
#pragma once

#include "macho/macho.h"

// The caller frees it. Its start is null if there is no memory.
struct bytes make_symbol_file(const struct macho *macho);
