// Running part of a test in a child.
#pragma once

#include "check.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static inline int status_of(pid_t child) {
    int status;
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    return status;
}

// The wait status of a child that runs the statements, and then exits with 0.
#define IN_CHILD(...) \
    ({ \
        pid_t child_ = fork(); \
        if (child_ == 0) { \
            __VA_ARGS__; \
            _exit(0); \
        } \
        status_of(child_); \
    })

// Reads to the end and closes. The text lasts until the next call.
static inline const char *drain(int descriptor) {
    static char text[4096];
    size_t length = 0;
    for (ssize_t count; (count = read(descriptor, text + length, sizeof text - 1 - length)) > 0;)
        length += count;
    text[length] = '\0';
    close(descriptor);
    return text;
}

// What such a child prints. It must succeed.
#define OUTPUT_OF(...) \
    ({ \
        int ends_[2]; \
        CHECK_EQUAL(pipe(ends_), 0); \
        CHECK_EQUAL(IN_CHILD(dup2(ends_[1], STDOUT_FILENO); __VA_ARGS__), 0); \
        close(ends_[1]); \
        drain(ends_[0]); \
    })

#define WORDS(...) ((char *[]){__VA_ARGS__, nullptr})
