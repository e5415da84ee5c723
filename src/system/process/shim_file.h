// The exec shim lets Linux descendants start Mach-O files. mydyld carries it, and writes it out.
#pragma once

#include "macho/reader.h"
#include "system/process/loaders.h"

// The part of the shim that is filled in as it is written. The marker is there to be found.
struct shim_settings {
    alignas(8) char marker[16];
    enum processor processor; // that the shim is for
    enum processor preferred; // for a Mach-O file that has several
    struct loader_command loaders[PROCESSOR_COUNT];
};

#define SHIM_SETTINGS_MARKER "mydyld settings"

// False if there is no shim for that processor, or nowhere safe to keep one.
bool provide_exec_shim(enum processor processor, char path[PATH_MAX]);

// A cross-built loader also carries a shim for the machine that built it, where qemu will run it.
extern const struct bytes own_shim, builders_shim;
