#include "system/process/shim_file.h"

#include "system/process/preload.h"
#include "system/process/user_folder.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

enum { PART_COUNT = 5 };

struct shim {
    struct iovec parts[PART_COUNT];
    size_t size;
    enum processor processors[2]; // the two of struct shim_settings
};

static bool assemble(enum processor processor, struct shim *shim) {
    struct bytes carried = processor == own_processor() ? own_shim : builders_shim;
    const char *start = (const char *)carried.start, *end = start + carried.size;
    const char *settings =
        memmem(start, carried.size, SHIM_SETTINGS_MARKER, sizeof SHIM_SETTINGS_MARKER);
    if (!settings)
        return false;
    const char *rest = settings + sizeof(struct shim_settings);
    *shim = (struct shim){
        .parts =
            {
                {(char *)start, settings + offsetof(struct shim_settings, processor) - start},
                {shim->processors, sizeof shim->processors},
                {(void *)loader_command(PROCESSOR_X86_64), sizeof(struct loader_command)},
                {(void *)loader_command(PROCESSOR_ARM64), sizeof(struct loader_command)},
                {(char *)rest, end - rest},
            },
        .size = end - start,
        .processors = {processor, own_processor()},
    };
    return true;
}

// It keeps builds and installations apart; the folder is what keeps other users out.
static uint64_t hash_contents(const struct shim *shim) {
    uint64_t hash = 0;
    for (const struct iovec *part = shim->parts; part < shim->parts + PART_COUNT; part++) {
        for (size_t at = 0; at + sizeof hash <= part->iov_len; at += sizeof hash) {
            uint64_t word;
            memcpy(&word, (const char *)part->iov_base + at, sizeof word);
            hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
        }
    }
    return hash;
}

static bool write_atomically(const struct shim *shim, const char *path) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < shim->size)
        return false; // the write would raise SIGXFSZ
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool done = writev(descriptor, shim->parts, PART_COUNT) == (ssize_t)shim->size &&
                fchmod(descriptor, S_IRUSR) == 0 && fdatasync(descriptor) == 0 &&
                rename(temporary, path) == 0;
    if (!done)
        unlink(temporary);
    close(descriptor);
    return done;
}

static bool provide_in(enum user_folder folder, const struct shim *shim, char path[PATH_MAX]) {
    struct statvfs volume;
    // LD_PRELOAD has no way to quote its separators, and ld.so expands "$".
    if (!user_folder(folder, path) || strpbrk(path, ": $") || statvfs(path, &volume) != 0 ||
        (volume.f_flag & ST_NOEXEC))
        return false;
    size_t length = strlen(path), room = PATH_MAX - length;
    if ((size_t)snprintf(path + length, room, "/" EXEC_SHIM_PREFIX "%016" PRIx64 ".so",
                         hash_contents(shim)) >= room)
        return false;
    struct stat status;
    return (lstat(path, &status) == 0 && (size_t)status.st_size == shim->size) ||
           write_atomically(shim, path);
}

bool provide_exec_shim(enum processor processor, char path[PATH_MAX]) {
    const char *wanted = getenv("MYDYLD_EXEC_SHIM");
    struct shim shim;
    if ((wanted && strcmp(wanted, "0") == 0) || !assemble(processor, &shim))
        return false;
    return provide_in(USER_FOLDER_CACHE, &shim, path) ||
           provide_in(USER_FOLDER_TEMPORARY, &shim, path);
}
