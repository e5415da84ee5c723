// Broken-down time, and its text forms.
#pragma once

#include <time.h>

struct tm *darwin_localtime_r(const time_t *time, struct tm *result);
struct tm *darwin_gmtime_r(const time_t *time, struct tm *result);
time_t darwin_mktime(struct tm *local);
size_t darwin_strftime(char *buffer, size_t size, const char *format, const struct tm *time);
char *darwin_strptime(const char *text, const char *format, struct tm *result);
