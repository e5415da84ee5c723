// What the tests of the parsers share.
#pragma once

#include "macho/error.h"
#include "macho/reader.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <cmocka.h>

#define TEST(name) static void name([[maybe_unused]] void **state)
#define COUNT(array) (sizeof(array) / sizeof *(array))

// A string literal without its final NUL.
#define BYTES(literal) ((struct bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

// A copy that ends where an inaccessible page starts. It lasts until the next call.
static inline struct bytes before_guard(struct bytes bytes) {
    enum { ROOM = 1 << 20 };
    static uint8_t *pages;
    if (!pages) {
        pages = mmap(nullptr, 2 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_int_equal(mprotect(pages, ROOM, PROT_READ | PROT_WRITE), 0);
    }
    assert_true(bytes.size <= ROOM);
    return (struct bytes){memmove(pages + ROOM - bytes.size, bytes.start, bytes.size), bytes.size};
}

// Pads with continuation bytes up to `width`.
static inline uint8_t *put_uleb(uint8_t *at, uint64_t value, int width) {
    for (; value > 0x7f || width > 1; value >>= 7, width--)
        *at++ = value | 0x80;
    *at = value;
    return at + 1;
}

static inline uint8_t *put_big_endian(uint8_t *at, uint64_t value, size_t size) {
    while (size--)
        *at++ = value >> 8 * size;
    return at;
}

static inline void assert_says(const struct macho_error *error, const char *words) {
    if (!strstr(error->text, words))
        fail_msg("wanted \"%s\" in \"%s\"", words, error->text);
}
