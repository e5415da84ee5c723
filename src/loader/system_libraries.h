// The libraries that macOS ships, by the names that programs know them by.
#pragma once

#include "macho/format.h"

#define LIBSYSTEM_PATH "/usr/lib/libSystem.B.dylib"
#define LIBOBJC_PATH "/usr/lib/libobjc.A.dylib"

// The macOS that we present ourselves as.
#define SYSTEM_VERSION MACHO_VERSION(15, 5)

// Whether macOS would look for the path in its shared cache.
bool is_system_path(const char *path);

// On a Mac many such paths are symlinks, or parts of libSystem. Returns the install name behind one
// if we provide that library, and any other path unchanged.
const char *system_install_name(const char *path);

// The ones that are built from their upstream sources into our shared cache.
bool is_upstream_library(const char *install_name);
const char *upstream_library(int number); // null past the last

enum { LONGEST_SYSTEM_PATH = 255 };
bool macos_ships(const char *path);
