// A file on its way to becoming an image: opened and identified first, since it may turn out to be
// loaded already, and read only then.
#pragma once

#include "cache/format.h"
#include "macho/file.h"
#include "macho/macho.h"

#include <limits.h>
#include <sys/stat.h>

struct image_file {
    int fd;
    mode_t mode;
    struct file_identity identity;
    char real_path[PATH_MAX];

    struct macho_file contents;
    uint64_t slice_offset;
    struct macho macho;
    uint8_t *long_commands;
    alignas(8) uint8_t prefix[MACHO_PREFIX_SIZE];
};

struct file_identity identity_of(const struct stat *status);

// Returns 0, or an errno: EISDIR for whatever is not a regular file.
int image_file_open(struct image_file *file, const char *path);

// Fills in only the identity and the real path, with one system call and nothing to close. It works
// for a file in the same folder as the last one opened, which that has shown to hold no symlink.
bool image_file_peek(struct image_file *file, const char *path);

// Peeking keeps that folder open. This closes it, before the program could notice.
void image_file_stop_peeking();

const char *describe_open_error(int error);

// Whether an errno says that the process has run out of something, and nothing about the file.
bool is_shortage(int error);

// Finds out which slices there are.
[[nodiscard]] bool image_file_identify(struct image_file *file, struct macho_error *error);

// After that has failed: whether the file at least starts like one.
bool image_file_is_macho(const struct image_file *file);

// Then picks the one for this process, and parses it.
[[nodiscard]] bool image_file_parse(struct image_file *file, struct macho_error *error);

void image_file_close(struct image_file *file);
