// The string functions that glibc lacks, or has with another meaning.
#include "system/strings/strings.h"

#include "system/core/errors.h"

#include <stdint.h>
#include <string.h>

size_t darwin_strlcpy(char *destination, const char *source, size_t size) {
    size_t length = strlen(source);
    if (size) {
        size_t copied = length < size ? length : size - 1;
        memmove(destination, source, copied);
        destination[copied] = '\0';
    }
    return length;
}

size_t darwin_strlcat(char *destination, const char *source, size_t size) {
    size_t used = strnlen(destination, size);
    return used + darwin_strlcpy(destination + used, source, size - used);
}

char *darwin_strnstr(const char *text, const char *wanted, size_t limit) {
    return memmem(text, strnlen(text, limit), wanted, strlen(wanted));
}

// On Darwin nothing contains the empty sequence.
void *darwin_memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    return wanted_size ? memmem(bytes, size, wanted, wanted_size) : nullptr;
}

int darwin_memset_s(void *destination, size_t size, int byte, size_t count) {
    const size_t largest = SIZE_MAX >> 1;
    if (!destination)
        return DARWIN_EINVAL;
    if (size > largest)
        return DARWIN_E2BIG;
    memset(destination, byte, count < size ? count : size);
    if (count > largest)
        return DARWIN_E2BIG;
    return count > size ? DARWIN_EOVERFLOW : 0;
}

// Compilers turn loops into these calls, so short runs matter as much as long ones.
static inline void fill(char *destination, const void *pattern, size_t pattern_size, size_t size) {
    char row[32];
    for (size_t at = 0; at < sizeof row; at += pattern_size)
        memcpy(row + at, pattern, pattern_size);
    for (; size >= sizeof row; size -= sizeof row, destination += sizeof row)
        memcpy(destination, row, sizeof row);
    memcpy(destination, row, size);
}

void darwin_memset_pattern4(void *destination, const void *pattern, size_t size) {
    fill(destination, pattern, 4, size);
}

void darwin_memset_pattern8(void *destination, const void *pattern, size_t size) {
    fill(destination, pattern, 8, size);
}

void darwin_memset_pattern16(void *destination, const void *pattern, size_t size) {
    fill(destination, pattern, 16, size);
}

int darwin_timingsafe_bcmp(const volatile unsigned char *left, const volatile unsigned char *right,
                           size_t size) {
    unsigned difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= left[i] ^ right[i];
    return difference != 0;
}

int darwin_flsl(unsigned long value) { return value ? 64 - __builtin_clzl(value) : 0; }
int darwin_fls(unsigned value) { return darwin_flsl(value); }
