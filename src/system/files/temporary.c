// The mktemp family. Darwin replaces every trailing X, however many, where glibc wants six.
#include "system/files/place.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Each makes the file, and fails with EEXIST if the name is taken.
typedef int maker(int directory, const char *path, int flags);

static int make_file(int directory, const char *path, int flags) {
    flags |= DARWIN_O_RDWR | DARWIN_O_CREAT | DARWIN_O_EXCL;
    return darwin_openat(directory, path, flags, S_IRUSR | S_IWUSR);
}

static int make_directory(int directory, const char *path, [[maybe_unused]] int flags) {
    return darwin_mkdirat(directory, path, S_IRWXU);
}

static int make_nothing(int directory, const char *path, int flags) {
    if (darwin_faccessat(directory, path, 0, flags | DARWIN_AT_SYMLINK_NOFOLLOW) == 0)
        return darwin_fail(DARWIN_EEXIST);
    return errno == DARWIN_ENOENT ? 0 : -1;
}

static int make_unique(maker *make, int directory, char *template, int suffix_length, int flags) {
    static const char alphabet[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    enum { MAX_ATTEMPTS = 62 * 62 * 62 };
    size_t length = strlen(template);
    if (suffix_length < 0 || (size_t)suffix_length >= length)
        return darwin_fail(DARWIN_EINVAL);
    char *end = template + length - suffix_length, *start = end;
    if (strchr(end, '/'))
        return darwin_fail(DARWIN_EINVAL);
    while (start > template && start[-1] == 'X')
        start--;
    for (int attempts = start < end ? MAX_ATTEMPTS : 1; attempts > 0; attempts--) {
        arc4random_buf(start, end - start);
        for (char *letter = start; letter < end; letter++)
            *letter = alphabet[(unsigned char)*letter % (sizeof alphabet - 1)];
        int result = make(directory, template, flags);
        if (result >= 0 || errno != DARWIN_EEXIST)
            return result;
    }
    return -1;
}

int darwin_mkostempsat_np(int directory, char *template, int suffix_length, int flags) {
    if (flags & ~(DARWIN_O_APPEND | DARWIN_O_SHLOCK | DARWIN_O_EXLOCK | DARWIN_O_CLOEXEC))
        return darwin_fail(DARWIN_EINVAL);
    return make_unique(make_file, directory, template, suffix_length, flags);
}

int darwin_mkstempsat_np(int directory, char *template, int suffix_length) {
    return darwin_mkostempsat_np(directory, template, suffix_length, 0);
}

int darwin_mkostemps(char *template, int suffix_length, int flags) {
    return darwin_mkostempsat_np(DARWIN_AT_FDCWD, template, suffix_length, flags);
}

int darwin_mkostemp(char *template, int flags) { return darwin_mkostemps(template, 0, flags); }
int darwin_mkstemps(char *template, int length) { return darwin_mkostemps(template, length, 0); }
int darwin_mkstemp(char *template) { return darwin_mkostemps(template, 0, 0); }

char *darwin_mkdtempat_np(int directory, char *template) {
    return make_unique(make_directory, directory, template, 0, 0) < 0 ? nullptr : template;
}

char *darwin_mkdtemp(char *template) { return darwin_mkdtempat_np(DARWIN_AT_FDCWD, template); }

char *darwin_mktemp(char *template) {
    return make_unique(make_nothing, DARWIN_AT_FDCWD, template, 0, 0) < 0 ? nullptr : template;
}
