// A cursor over untrusted bytes. Reading past the end yields zeros and sets `overrun`, so a parser
// may read a whole record and check once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bytes {
    const uint8_t *start;
    size_t size;
};

struct reader {
    const uint8_t *at, *end;
    bool overrun;
};

static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t limit) {
    return offset <= limit && size <= limit - offset;
}

static inline uint64_t word_at(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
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

static inline uint64_t read_uleb(struct reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return reader_overrun(reader);
}

// For offsets, whose length varies too much for a loop's end to be predicted.
static inline uint64_t read_uleb_offset(struct reader *reader) {
    uint64_t word = reader->end - reader->at >= 8 ? word_at(reader->at) : UINT64_MAX;
    uint64_t last_bytes = ~word & 0x80808080;
    if (!last_bytes)
        return read_uleb(reader);
    reader->at += __builtin_ctzll(last_bytes) / 8 + 1;
    word &= last_bytes ^ (last_bytes - 1);
    return (word & 0x7f) | (word >> 1 & 0x7f << 7) | (word >> 2 & 0x7f << 14) |
           (word >> 3 & 0x7f << 21);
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
    const uint8_t *nul = string ? memchr(string, 0, (size_t)(reader->end - reader->at)) : NULL;
    if (!nul) {
        reader_overrun(reader);
        return "";
    }
    reader->at = nul + 1;
    return string;
}
