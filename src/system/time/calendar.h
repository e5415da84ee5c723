// Broken-down time.
#pragma once

#include <time.h>

struct tm *darwin_localtime_r(const time_t *time, struct tm *result);
struct tm *darwin_gmtime_r(const time_t *time, struct tm *result);
time_t darwin_mktime(struct tm *local);
