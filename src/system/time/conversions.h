// What strftime and strptime agree on.
#pragma once

#include "system/locale/locale.h"

static inline const char *calendar_text(int item) {
    return darwin_nl_langinfo_l(item, locale_current());
}

// The format that a conversion abbreviates, or NULL.
const char *conversion_expansion(char conversion);
