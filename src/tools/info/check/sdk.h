// What a macOS SDK says that the system has.
#pragma once

#include "macho/error.h"

// Reads libSystem's symbols from the SDK named, or else SDKROOT's, or else the one that was found
// at build time. Only the last may be absent.
[[nodiscard]] bool read_sdk(const char *named);

const char *sdk_path(); // null without one
bool sdk_is_default();

// Whether it is one of Apple's, with a stub for every public library.
bool sdk_is_whole();

// For the processor being inspected.
bool sdk_libsystem_exports(const char *symbol);

// Whether it has a stub for a library.
bool sdk_has(const char *install_name);
