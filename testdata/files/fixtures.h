// Making files to test with, and reading them back.
#pragma once

#include "check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static inline void put(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    CHECK_EQUAL(write(fd, text, strlen(text)), strlen(text));
    CHECK_EQUAL(close(fd), 0);
}

static inline const char *contents(const char *path) {
    static char text[256];
    int fd = open(path, O_RDONLY);
    ssize_t length = read(fd, text, sizeof text - 1);
    CHECK(length >= 0);
    text[length] = '\0';
    close(fd);
    return text;
}

static inline struct stat status_of(const char *path) {
    struct stat status;
    CHECK_EQUAL(lstat(path, &status), 0);
    return status;
}

// tree/{a.c, b.h, broken -> nowhere, sub/c.c, up -> .}
static inline void make_tree() {
    CHECK_EQUAL(mkpath_np("tree/sub", 0755), 0);
    put("tree/a.c", "a");
    put("tree/b.h", "bb");
    put("tree/sub/c.c", "ccc");
    CHECK_EQUAL(symlink("nowhere", "tree/broken"), 0);
    CHECK_EQUAL(symlink(".", "tree/up"), 0);
}

// The SDK that the tests use lacks sys/xattr.h.
enum { XATTR_NOFOLLOW = 1, XATTR_CREATE = 2, XATTR_REPLACE = 4 };
ssize_t getxattr(const char *, const char *, void *, size_t, uint32_t, int);
int setxattr(const char *, const char *, const void *, size_t, uint32_t, int);
int removexattr(const char *, const char *, int);
ssize_t listxattr(const char *, char *, size_t, int);
ssize_t flistxattr(int, char *, size_t, int);
