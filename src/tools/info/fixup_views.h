#pragma once

#include "tools/info/contents.h"

// The format, and how many fixups there are and how many pages they dirty.
void put_fixup_totals(const struct contents *contents);
