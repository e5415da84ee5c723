#include "system/sysctl/host_file.h"

#include "system/core/errors.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *read_to_end(int descriptor, size_t *size) {
    char *text = nullptr;
    size_t length = 0, capacity = 0;
    for (;;) {
        if (length == capacity) {
            capacity = capacity ? 2 * capacity : 4096;
            char *grown = realloc(text, capacity);
            if (!grown)
                break;
            text = grown;
        }
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, text + length, capacity - length));
        if (count < 0)
            break;
        if (count == 0) {
            text[length] = '\0';
            *size = length;
            return text;
        }
        length += count;
    }
    free(text);
    return nullptr;
}

char *read_host_file(size_t *size, const char *path_format, ...) {
    char path[128];
    va_list arguments;
    va_start(arguments, path_format);
    vsnprintf(path, sizeof path, path_format, arguments);
    va_end(arguments);

    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return nullptr;
    size_t unwanted;
    char *text = read_to_end(descriptor, size ? size : &unwanted);
    close(descriptor);
    return text;
}

const char *text_after_key(const char *text, const char *key) {
    size_t length = strlen(key);
    const char *line = text;
    while (line && strncmp(line, key, length) != 0)
        if ((line = strchr(line, '\n')))
            line++;
    return line ? line + length + strspn(line + length, ": \t") : "";
}

int64_t number_after_key(const char *text, const char *key) {
    return strtoll(text_after_key(text, key), nullptr, 10);
}

int64_t host_file_number(const char *path, const char *key) {
    char *text = read_host_file(nullptr, "%s", path);
    int64_t number = number_after_key(text, key);
    free(text);
    return number;
}

int shortage_or(int otherwise) { return errno_is_shortage() ? errno_to_darwin(errno) : otherwise; }

bool host_file_uuid(const char *path, uint8_t uuid[16]) {
    char *text = read_host_file(nullptr, "%s", path);
    int count = 0;
    for (const char *digits = text; digits && count < 16; digits += 2) {
        digits += *digits == '-';
        if (!isxdigit(digits[0]) || !isxdigit(digits[1]))
            break;
        uuid[count++] = strtoul((char[]){digits[0], digits[1], '\0'}, nullptr, 16);
    }
    free(text);
    return count == 16;
}
