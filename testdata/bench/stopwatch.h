#pragma once

#include <stdio.h>
#include <time.h>

static inline long nanoseconds() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

// Prints "NAME NANOSECONDS" for one run of the statement, which may use `i`.
#define TIME(name, count, ...) \
    do { \
        long start_ = nanoseconds(); \
        for (long i = 0; i < (count); i++) { \
            __VA_ARGS__; \
            __asm__ volatile("" ::: "memory"); \
        } \
        printf("%s %.2f\n", name, (double)(nanoseconds() - start_) / (count)); \
    } while (0)
