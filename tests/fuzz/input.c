#include "input.h"

#include <fcntl.h>
#include <unistd.h>

enum { MARK_SIZE = 4, POSITION_SIZE = 2, POSITION_UNIT = 8 };

// Returns the file's size. Without a file, that is all it does.
static size_t lay_out(struct bytes input, uint8_t *file) {
    struct reader reader = reader_at(input, 0);
    size_t position = 0, end = 0;
    while (reader.at < reader.end) {
        const uint8_t *mark = memmem(reader.at, reader.end - reader.at, "@@@@", MARK_SIZE);
        size_t size = (mark ? mark : reader.end) - reader.at;
        if (file)
            memcpy(file + position, reader.at, size);
        end = position + size > end ? position + size : end;
        reader.at += size + (mark ? MARK_SIZE : 0);
        position = read_integer(&reader, POSITION_SIZE) * POSITION_UNIT;
    }
    return end;
}

struct bytes unpack_input(const uint8_t *data, size_t size) {
    struct bytes input = {data, size};
    size_t file_size = lay_out(input, nullptr);
    uint8_t *file = calloc(file_size, 1);
    return (struct bytes){file, lay_out(input, file)};
}

bool identify_input(struct bytes bytes, struct macho_file *file) {
    struct bytes prefix = {bytes.start,
                           bytes.size < MACHO_PREFIX_SIZE ? bytes.size : MACHO_PREFIX_SIZE};
    return macho_read_file(prefix, bytes.size, file, &(struct macho_error){});
}

void write_input(const uint8_t *data, size_t size) {
    struct bytes file = unpack_input(data, size);
    int fd = open("input", O_WRONLY | O_CREAT, 0644);
    REQUIRE(write(fd, file.start, file.size) == (ssize_t)file.size);
    REQUIRE(ftruncate(fd, (off_t)file.size) == 0);
    close(fd);
    free((void *)file.start);
}

struct bytes isolate(struct bytes bytes) {
    uint8_t *copy = malloc(bytes.size);
    return (struct bytes){bytes.size ? memcpy(copy, bytes.start, bytes.size) : copy, bytes.size};
}

void touch(const void *start, size_t size) {
    const volatile uint8_t *bytes = start;
    for (size_t offset = 0; offset < size; offset += 4096)
        bytes[offset];
    if (size)
        bytes[size - 1];
}
