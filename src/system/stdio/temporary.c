// Temporary files, names for them, and remove.
#include "system/core/translate.h"
#include "system/files/files.h"
#include "system/process/process.h"
#include "system/stdio/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_FOLDER "/var/tmp/"

static bool write_template(char path[DARWIN_L_tmpnam], const char *folder, const char *prefix) {
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, DARWIN_L_tmpnam, "%s%s%sXXXXXX", folder, slash, prefix) < DARWIN_L_tmpnam)
        return true;
    errno = DARWIN_ENAMETOOLONG;
    return false;
}

// The file is gone again when this returns its descriptor.
static int create_unlinked(char path[DARWIN_L_tmpnam], const char *folder, const char *prefix) {
    int descriptor = write_template(path, folder, prefix) ? darwin_mkstemp(path) : -1;
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

darwin_FILE *darwin_tmpfile() {
    char path[DARWIN_L_tmpnam];
    const char *folder = darwin_getenv("TMPDIR");
    int descriptor = create_unlinked(path, folder && *folder ? folder : "/tmp/", "tmp.");
    if (descriptor < 0)
        return nullptr;
    darwin_FILE *stream = darwin_fdopen(descriptor, "w+");
    if (!stream)
        close(descriptor);
    return stream;
}

// Trying the name shows both that it is free and that the folder can be used.
static bool choose_name(char path[DARWIN_L_tmpnam], const char *folder, const char *prefix) {
    int descriptor = folder && *folder ? create_unlinked(path, folder, prefix) : -1;
    return descriptor >= 0 && close(descriptor) == 0;
}

char *darwin_tmpnam(char *out) {
    static char shared[DARWIN_L_tmpnam];
    if (!out)
        out = shared;
    return choose_name(out, DEFAULT_FOLDER, "tmp.") ? out : nullptr;
}

char *darwin_tempnam(const char *folder, const char *prefix) {
    const char *folders[] = {folder, DEFAULT_FOLDER, darwin_getenv("TMPDIR"), "/tmp/"};
    char path[DARWIN_L_tmpnam];
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (choose_name(path, folders[i], prefix ? prefix : "tmp."))
            return strdup(path);
    return nullptr;
}

int darwin_remove(const char *path) {
    struct darwin_stat status;
    if (darwin_lstat(path, &status) != 0)
        return -1;
    return S_ISDIR(status.st_mode) ? darwin_rmdir(path) : darwin_unlink(path);
}
