// What strftime and strptime agree on.
#pragma once

#include "system/locale/locale.h"

// The format that a conversion abbreviates, or null.
const char *conversion_expansion(char conversion, struct locale *locale);
