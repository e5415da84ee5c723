// A cursor over untrusted bytes. Reading past the end yields zeros and sets `overrun`, so a parser
// may read a whole record and check once.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define USUALLY(condition) __builtin_expect(!!(condition), 1)

struct bytes {
    const uint8_t *start;
    size_t size;
};

struct reader {
    const uint8_t *at, *end;
    bool overrun;
};

// For bytes that are about to be read in jumps, each of which would wait for the last.
static inline void prefetch_bytes(struct bytes bytes) {
    enum { CACHE_LINE = 64 };
    for (size_t offset = 0; offset < bytes.size; offset += CACHE_LINE)
        __builtin_prefetch(bytes.start + offset);
}

static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t limit) {
    return offset <= limit && size <= limit - offset;
}

// `unit` is a power of two.
static inline uint64_t round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) & -unit; }

static inline uint64_t word_at(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline __uint128_t wide_word_at(const void *bytes) {
    return word_at(bytes) | (__uint128_t)word_at((const uint8_t *)bytes + 8) << 64;
}

// The lowest bit set is in the word's first zero byte.
static inline uint64_t nul_bits(uint64_t word) {
    return (word - 0x0101010101010101) & ~word & 0x8080808080808080;
}

// strnlen(text, 16), where all 16 bytes can be read. For short names a call would cost more.
static inline size_t length_within_16(const uint8_t *text) {
    uint64_t first = nul_bits(word_at(text)), second = nul_bits(word_at(text + 8));
    if (!(first | second))
        return 16;
    uint64_t in_second = -(uint64_t)(first == 0);
    return (in_second & 8) + (unsigned)__builtin_ctzll(first | (second & in_second)) / 8;
}

static inline struct reader reader_at(struct bytes bytes, uint64_t offset) {
    bool overrun = offset > bytes.size;
    return (struct reader){bytes.start + (overrun ? bytes.size : offset), bytes.start + bytes.size,
                           overrun};
}

static inline uint64_t reader_overrun(struct reader *reader) {
    reader->at = reader->end;
    reader->overrun = true;
    return 0;
}

// A little-endian integer of up to 8 bytes.
static inline uint64_t read_integer(struct reader *reader, size_t size) {
    if ((size_t)(reader->end - reader->at) < size)
        return reader_overrun(reader);
    uint64_t value = 0;
    memcpy(&value, reader->at, size);
    reader->at += size;
    return value;
}

static inline uint8_t read_byte(struct reader *reader) { return read_integer(reader, 1); }

static inline uint64_t read_big_endian(struct reader *reader, size_t size) {
    return __builtin_bswap64(read_integer(reader, size)) >> (64 - 8 * size);
}

static inline uint64_t read_long_uleb(struct reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return reader_overrun(reader);
}

static inline uint64_t read_uleb(struct reader *reader) {
    return USUALLY(reader->at < reader->end && *reader->at < 0x80) ? *reader->at++
                                                                   : read_long_uleb(reader);
}

// For offsets, whose length varies too much for a loop's end to be predicted.
static inline uint64_t read_uleb_offset(struct reader *reader) {
    uint32_t word = UINT32_MAX;
    if (USUALLY(reader->end - reader->at >= 4))
        memcpy(&word, reader->at, sizeof word);
    uint32_t last_bytes = ~word & 0x80808080;
    if (!USUALLY(last_bytes))
        return read_long_uleb(reader);
    reader->at += (unsigned)__builtin_ctz(last_bytes) / 8 + 1;
    word &= (last_bytes ^ (last_bytes - 1)) & 0x7f7f7f7f;
    word -= word >> 1 & 0x3f803f80; // closes the gap within each pair of bytes
    return (word & 0xffff) | word >> 16 << 14;
}

static inline int64_t read_sleb(struct reader *reader) {
    const uint8_t *start = reader->at;
    uint64_t value = read_uleb(reader);
    size_t bits = 7 * (size_t)(reader->at - start);
    if (!reader->overrun && bits < 64 && (reader->at[-1] & 0x40))
        value |= ~UINT64_C(0) << bits;
    return (int64_t)value;
}

static inline const char *read_string(struct reader *reader) {
    const char *string = (const char *)reader->at;
    const uint8_t *nul = string ? memchr(string, 0, (size_t)(reader->end - reader->at)) : nullptr;
    if (!nul) {
        reader_overrun(reader);
        return "";
    }
    reader->at = nul + 1;
    return string;
}
