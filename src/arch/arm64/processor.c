#include "arch/arch.h"

bool arch_is_haswell() { return false; }
