#pragma once

#include "frameworks/core_foundation/base.h"

struct cf_error;

extern const struct cf_string *darwin_kCFErrorDomainPOSIX, *darwin_kCFErrorDomainOSStatus,
    *darwin_kCFErrorDomainCocoa;

struct cf_error *cf_error_with_text(const struct cf_string *domain, long code, const char *text);
