// An absolute time counts seconds from the start of 2001, GMT.
#pragma once

#include "frameworks/core_foundation/base.h"

#include <time.h>

struct cf_date {
    struct cf_object object;
    double time;
};

struct cf_time_zone;

double darwin_CFAbsoluteTimeGetCurrent();
struct cf_time_zone *darwin_CFTimeZoneCopySystem();
struct tm cf_break_down(const struct cf_time_zone *zone, double time);
struct cf_string *darwin_CFTimeZoneCopyAbbreviation(const struct cf_time_zone *zone, double time);
