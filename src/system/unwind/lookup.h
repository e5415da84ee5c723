// One unwinder, the host's libgcc, crosses the program's frames and ours alike. It asks
// _Unwind_Find_FDE about each frame, and the link sends that question here.
#pragma once

#include "mydyld/dyld.h"
#include "system/unwind/eh_frame.h"

#include <unwind.h>

// The bounds of mydyld's own code, which includes glibc's.
extern const char __ehdr_start[], etext[];
bool unwind_is_host_code(uintptr_t pc);
bool unwind_find_host_function(uintptr_t pc, struct function_info *info);

// False for code that cannot be unwound.
bool unwind_find_function(uintptr_t pc, struct function_info *info);

// _Unwind_Backtrace, but safe in a signal handler that has interrupted the unwinder. The first
// frame that `visit` sees is this function's.
_Unwind_Reason_Code unwind_walk(_Unwind_Trace_Fn visit, void *argument);

// What a JIT has told us of its code.
bool unwind_find_registered_fde(uintptr_t pc, struct function_info *info);
bool unwind_find_registered_sections(uintptr_t pc, struct darwin_dyld_unwind_sections *sections);
