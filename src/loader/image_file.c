#include "loader/image_file.h"

#include "loader/context.h"
#include "loader/support/memory.h"
#include "loader/support/paths.h"
#include "macho/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

// Without O_NONBLOCK a FIFO would hang us.
enum { OPEN_FLAGS = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY };

struct file_identity identity_of(const struct stat *status) {
    const uint64_t billion = 1000000000;
    return (struct file_identity){
        status->st_dev, status->st_ino, (uint64_t)status->st_size,
        (int64_t)((uint64_t)status->st_mtim.tv_sec * billion + (uint64_t)status->st_mtim.tv_nsec),
        (int64_t)((uint64_t)status->st_ctim.tv_sec * billion + (uint64_t)status->st_ctim.tv_nsec)};
}

// The last folder whose path was seen to hold no symlink, with its last slash. That is believed
// only during the launch, since afterwards the program may change it.
static char plain_folder[256];
static int plain_folder_fd = -1;

void image_file_stop_peeking() {
    if (plain_folder_fd >= 0)
        close(plain_folder_fd);
    plain_folder_fd = -1;
}

static bool is_in_plain_folder(const char *path) {
    return !context.launch_image_count && plain_folder[0] &&
           path_leaf(path) == path + strlen(plain_folder) && starts_with(path, plain_folder);
}

static void remember_plain_folder(const char *path) {
    size_t length = path_directory(path).length + 1;
    if (path[0] == '/' && length < sizeof plain_folder)
        *(char *)mempcpy(plain_folder, path, length) = '\0';
}

static bool resolve_dots(const char *path, char result[static PATH_MAX]) {
    if (!path_make_absolute(result, path))
        return false;
    path_simplify(result);
    return true;
}

// Fails if the path holds a symlink, and where there is no openat2, as in qemu and older kernels.
static int open_without_symlinks(const char *path) {
    struct open_how how = {.flags = OPEN_FLAGS, .resolve = RESOLVE_NO_SYMLINKS};
    return is_in_plain_folder(path) ? open(path, OPEN_FLAGS | O_NOFOLLOW)
                                    : (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
}

// realpath costs a system call per component, and most paths have no need of it.
static int open_resolving(const char *path, char real_path[static PATH_MAX]) {
    int fd = open_without_symlinks(path);
    bool plain = fd >= 0;
    if (!plain && (errno == ENOENT || (fd = open(path, OPEN_FLAGS)) < 0))
        return -1;
    if (!plain && realpath(path, real_path)) {
        plain = strcmp(path, real_path) == 0;
    } else if (!resolve_dots(path, real_path)) {
        close(fd);
        errno = ENAMETOOLONG;
        return -1;
    }
    if (plain)
        remember_plain_folder(path);
    return fd;
}

int image_file_open(struct image_file *file, const char *path) {
    image_file_stop_peeking(); // which may hold the last descriptor
    file->long_commands = nullptr;
    if ((file->fd = open_resolving(path, file->real_path)) < 0)
        return errno;
    struct stat status;
    int error = fstat(file->fd, &status) ? errno : S_ISREG(status.st_mode) ? 0 : EISDIR;
    if (error) {
        close(file->fd);
        return error;
    }
    file->mode = status.st_mode;
    file->identity = identity_of(&status);
    return 0;
}

bool image_file_peek(struct image_file *file, const char *path) {
    if (!is_in_plain_folder(path))
        return false;
    if (plain_folder_fd < 0)
        plain_folder_fd = open(plain_folder, O_PATH | O_CLOEXEC);
    struct stat status;
    if (fstatat(plain_folder_fd, path_leaf(path), &status, AT_SYMLINK_NOFOLLOW) ||
        !S_ISREG(status.st_mode) || !resolve_dots(path, file->real_path))
        return false;
    file->identity = identity_of(&status);
    return true;
}

const char *describe_open_error(int error) {
    return error == EISDIR ? "not a regular file" : strerror(error);
}

bool is_shortage(int error) { return error == EMFILE || error == ENFILE || error == ENOMEM; }

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

static bool read_exactly(const struct image_file *file, struct bytes into, uint64_t offset,
                         struct macho_error *error) {
    ssize_t size = pread(file->fd, (void *)into.start, into.size, (off_t)offset);
    return size == (ssize_t)into.size ||
           macho_fail(error, "cannot be read: %s", size < 0 ? strerror(errno) : "it has shrunk");
}

bool image_file_identify(struct image_file *file, struct macho_error *error) {
    struct bytes prefix = {file->prefix, smaller(sizeof file->prefix, file->identity.size)};
    return read_exactly(file, prefix, 0, error) &&
           macho_read_file(prefix, file->identity.size, &file->contents, error);
}

bool image_file_is_macho(const struct image_file *file) {
    return macho_has_magic((struct bytes){file->prefix, smaller(8, file->identity.size)});
}

static bool read_commands(struct image_file *file, const struct macho_slice *slice,
                          struct bytes *commands, struct macho_error *error) {
    *commands = (struct bytes){file->prefix, smaller(sizeof file->prefix, slice->size)};
    if (slice->offset && !read_exactly(file, *commands, slice->offset, error))
        return false;
    size_t needed = smaller(macho_commands_size(*commands), slice->size);
    if (needed <= commands->size)
        return true;
    if (!(file->long_commands = loader_allocate(needed)))
        return macho_fail(error, "out of memory");
    *commands = (struct bytes){file->long_commands, needed};
    return read_exactly(file, *commands, slice->offset, error);
}

bool image_file_parse(struct image_file *file, struct macho_error *error) {
    const struct macho_slice *slice = macho_best_slice(&file->contents, context.processor, error);
    struct bytes commands;
    if (!slice || !read_commands(file, slice, &commands, error))
        return false;
    file->slice_offset = slice->offset;

    const struct mach_header *header = (const void *)commands.start;
    if (commands.size >= sizeof *header && header->magic == MH_MAGIC_64 &&
        (header->cputype != slice->arch.type ||
         (header->cpusubtype & CPU_SUBTYPE_BITS) != slice->arch.subtype))
        return macho_fail(error, "malformed fat file: a slice's header disagrees with its entry");
    if (!macho_parse(commands, slice->size, &file->macho, error))
        return false;
    if (macho_segment_containing(&file->macho, file->macho.preferred_address)->fileoff != 0)
        return macho_fail(error, "malformed mach-o file: the first segment omits the header");
    return true;
}

void image_file_close(struct image_file *file) {
    close(file->fd);
    loader_free(file->long_commands);
}
