// The file from which Python, Zig and others learn the version of macOS.
#pragma once

#define SYSTEM_VERSION_PATH "/System/Library/CoreServices/SystemVersion.plist"

// A descriptor for a fresh, unchangeable copy, or -1 with Darwin's errno.
int open_system_version();
