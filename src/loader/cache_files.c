#include "loader/cache_files.h"

#include "loader/address_space.h"
#include "loader/context.h"
#include "loader/protection.h"
#include "loader/support/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

bool cache_path_in(char path[static PATH_MAX], const char *directory) {
    bool arm64 = context.processor.type == CPU_TYPE_ARM64;
    return path_join(path, whole(directory), "/dyld_shared_cache_", arm64 ? "arm64" : "x86_64");
}

bool user_cache_directory(char directory[static PATH_MAX]) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && caches[0] == '/')
        return path_join(directory, whole(caches), "/", "mydyld");
    return home && path_join(directory, whole(home), "/", ".cache/mydyld");
}

// Whoever can replace mydyld itself gains nothing from its cache.
static bool is_trusted(const struct stat *cache, const char *executable) {
    struct stat own;
    if (executable && stat(executable, &own) == 0 && own.st_uid == cache->st_uid)
        return !(cache->st_mode & ~own.st_mode & (S_IWGRP | S_IWOTH));
    return (cache->st_uid == 0 || cache->st_uid == geteuid()) &&
           !(cache->st_mode & (S_IWGRP | S_IWOTH));
}

// Returns the open file, or -1.
static int open_cache(const char *path, const char *executable, struct cache_header *header,
                      struct macho_error *error) {
    struct stat status;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0 && errno == ENOENT)
        strcpy(error->text, "there is no cache");
    else if (fd < 0 || fstat(fd, &status) || pread(fd, header, sizeof *header, 0) < 0)
        macho_fail(error, "it cannot be read: %s", strerror(errno));
    else if (!is_trusted(&status, executable))
        macho_fail(error, "another user could have written it");
    else if (cache_check_header(header, (uint64_t)status.st_size, context.processor.type, error))
        return fd;
    if (fd >= 0)
        close(fd);
    return -1;
}

// Without /proc there is only the path given to exec, which a privileged process cannot trust.
static bool find_own_path(char path[static PATH_MAX]) {
    return readlink("/proc/self/exe", path, PATH_MAX - 1) >= 0 ||
           (!getauxval(AT_SECURE) && realpath((const char *)getauxval(AT_EXECFN), path));
}

static int open_system_cache(char path[static PATH_MAX], struct cache_header *header,
                             struct macho_error *error) {
    char executable[PATH_MAX] = "", directory[PATH_MAX];
    strcpy(error->text, "there is no cache");
    if (!find_own_path(executable))
        return -1;
    const char *places[] = {"lib/mydyld", "../lib/mydyld"};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (!path_join(directory, path_directory(executable), "/", places[i]) ||
            !cache_path_in(path, directory))
            continue;
        path_simplify(path);
        if (access(path, F_OK) == 0)
            return open_cache(path, executable, header, error);
    }
    return -1;
}

static bool adopt_mapping(struct mapped_cache *mapped, const char *path, void *start) {
    if (!start)
        return macho_fail(&mapped->why_not, "it cannot be mapped: %s", strerror(errno));
    struct cache cache = cache_attach(start);
    if (!cache_check_records(&cache, &mapped->why_not))
        return false;
    if (!(mapped->path = loader_copy_string(path)))
        return macho_fail(&mapped->why_not, "it cannot be mapped: out of memory");
    mapped->cache = cache;
    return true;
}

static void map_open_cache(struct mapped_cache *mapped, const char *path, int fd,
                           const struct cache_header *header) {
    if (fd < 0)
        return;
    size_t size = header->mapping.size;
    void *start = header->contents.keeps_base
                      ? map_exactly(header->mapping.address, size, cache_protection(), fd, 0)
                      : nullptr;
    if (!start)
        start = map_at_random(size, cache_protection(), fd, 0);
    if (!adopt_mapping(mapped, path, start) && start)
        munmap(start, size);
    close(fd);
}

void map_system_cache(struct mapped_cache *mapped) {
    char path[PATH_MAX];
    struct cache_header header = {};
    map_open_cache(mapped, path, open_system_cache(path, &header, &mapped->why_not), &header);
}

bool read_system_cache_uuid(uint8_t uuid[static 16]) {
    char path[PATH_MAX];
    struct cache_header header = {};
    int fd = open_system_cache(path, &header, &(struct macho_error){});
    if (fd < 0)
        return false;
    memcpy(uuid, header.apple.uuid, 16);
    close(fd);
    return true;
}

void map_cache_file(struct mapped_cache *mapped, const char *path) {
    struct cache_header header = {};
    map_open_cache(mapped, path, open_cache(path, nullptr, &header, &mapped->why_not), &header);
}
