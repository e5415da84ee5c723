#include "system/stdlib/numbers.h"

#include "system/core/errors.h"

#include <stdlib.h>

// Darwin reports text without digits as EINVAL, and sets the end even for a base that it refuses.
static void finish_conversion(const char *text, char *stop, char **end) {
    if (stop == text)
        errno = DARWIN_EINVAL;
    if (end)
        *end = stop;
}

long darwin_strtol(const char *text, char **end, int base) {
    char *stop = (char *)text;
    long value = strtol(text, &stop, base);
    finish_conversion(text, stop, end);
    return value;
}

unsigned long darwin_strtoul(const char *text, char **end, int base) {
    char *stop = (char *)text;
    unsigned long value = strtoul(text, &stop, base);
    finish_conversion(text, stop, end);
    return value;
}

static long refuse_number(int error, const char *reason, const char **problem) {
    if (problem)
        *problem = reason;
    errno = error;
    return 0;
}

long darwin_strtonum(const char *text, long lowest, long highest, const char **problem) {
    int saved_errno = errno;
    errno = 0;
    char *end;
    long value = strtol(text, &end, 10);
    if (lowest > highest || end == text || *end)
        return refuse_number(DARWIN_EINVAL, "invalid", problem);
    if (value < lowest || (errno == ERANGE && value < 0))
        return refuse_number(DARWIN_ERANGE, "too small", problem);
    if (value > highest || errno == ERANGE)
        return refuse_number(DARWIN_ERANGE, "too large", problem);
    if (problem)
        *problem = nullptr;
    errno = saved_errno;
    return value;
}
