// For the tools: loads a file and its dependents with the loader's own search, and runs nothing.
// Every failure is in failure_text().
#pragma once

#include "loader/image.h"

// Sets the processor. Without a name, it is the one that mydyld would run `path` on here; `path`
// may be null.
[[nodiscard]] bool choose_inspected_processor(const char *arch_name, const char *path);

// Maps a program, library or bundle as `context.program`, with the settings that the environment
// and the file itself give. dyld's policy is not applied to it.
[[nodiscard]] bool inspect_file(const char *path);

// The same for one of the system libraries in the shared cache.
[[nodiscard]] bool inspect_system_library(const char *install_name);

// Loads inserted libraries and dependents, as a launch would.
[[nodiscard]] bool inspect_dependents();

// Unmaps everything, ready for another file.
void forget_inspected();
