// Reads the small text files of /proc and /sys.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The whole file, from malloc, followed by a NUL that `size` does not count. Null with a host
// errno.
[[gnu::format(printf, 2, 3)]] char *read_host_file(size_t *size, const char *path_format, ...);

// What follows the key in the line that starts with it, or "" if there is none, or no text.
const char *text_after_key(const char *text, const char *key);

// The number that follows the key, or 0. An empty key is for a file that holds just a number.
int64_t number_after_key(const char *text, const char *key);
int64_t host_file_number(const char *path, const char *key);

// Darwin's number for the host's errno if that tells of a lack of descriptors or memory, or else
// `otherwise`. A file that could not be read for such a reason must not pass for an absent one.
int shortage_or(int otherwise);

// From 32 hexadecimal digits, with or without dashes.
bool host_file_uuid(const char *path, uint8_t uuid[16]);
