#pragma once

#include "frameworks/core_foundation/base.h"

struct cf_locale {
    struct cf_object object;
    struct cf_string *identifier, *language, *country; // the last may be null
};

bool cf_locale_speaks(const struct cf_locale *locale, const char *language);
