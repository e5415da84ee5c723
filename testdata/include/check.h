// Assertions for the Mach-O test programs. A failed one names its line and ends the program.
#pragma once

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK_FAILED(...) \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), _Exit(1))

#define CHECK(condition) \
    ((condition) ? (void)0 : CHECK_FAILED("%s is false (errno %d)\n", #condition, errno))

#define CHECK_EQUAL(actual, expected) \
    do { \
        long long found_ = (long long)(actual), wanted_ = (long long)(expected); \
        if (found_ != wanted_) \
            CHECK_FAILED("%s is %lld, not %lld (errno %d)\n", #actual, found_, wanted_, errno); \
    } while (0)

#define CHECK_STRING(actual, expected) \
    do { \
        const char *found_ = (actual), *wanted_ = (expected); \
        if (!found_ || strcmp(found_, wanted_) != 0) \
            CHECK_FAILED("%s is \"%s\", not \"%s\"\n", #actual, found_, wanted_); \
    } while (0)

// The call returns -1 and sets errno to `error`.
#define CHECK_FAILS(call, error) \
    do { \
        errno = 0; \
        CHECK_EQUAL(call, -1); \
        CHECK_EQUAL(errno, error); \
    } while (0)
