// What MD4 and its descendants share: input is cut into blocks, and the last is padded with the
// message's length.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A digest's state can then live in the 32-bit words that CommonCrypto's callers provide.
typedef uint64_t digest_length [[gnu::aligned(4)]];

struct block_digest {
    void *words;
    uint8_t *block;
    size_t block_size;
    digest_length *length; // in bytes, so far
    void (*compress)(void *words, const uint8_t *block);
    bool is_big_endian;
};

void digest_absorb(struct block_digest digest, const void *bytes, size_t size);

// Pads the message, and writes the first `size` bytes of the words.
void digest_finish(struct block_digest digest, uint8_t *result, size_t size);

static inline uint32_t rotate_left(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static inline uint32_t big_endian_word(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}
