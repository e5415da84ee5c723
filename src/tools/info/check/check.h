// --check: would macOS launch this, and will mydyld run it?
#pragma once

#include "tools/info/tool.h"

struct check_options {
    bool strict;          // a warning counts as a refusal
    bool require_imports; // an import that mydyld lacks fails, though it may never be used
};

// Each writes its findings, then the two answers.
enum status check_loaded(struct check_options options);
enum status check_unloadable(const char *path, const char *cause);
