// A hash of symbol names that can be taken a piece at a time, and does not depend on where the
// pieces end. So a walk over a trie can hash every name without putting any together.
//
// The name is read as one little-endian number, divided by 256 for each of its bytes, modulo a
// 62-bit prime. Appending bytes is then an addition and a multiplication.
#pragma once

#include "macho/reader.h"

#include <stdckdint.h>

constexpr uint64_t NAME_HASH_PRIME = 0x3c6ef372fe963aff;
constexpr uint64_t NAME_HASH_PRIME_INVERSE = 0xf81a1aca8cd0c4ff; // modulo 2^64

// Less than 2^127: it is fully reduced only at the end.
struct partial_hash {
    uint64_t low, high;
};
#define EMPTY_NAME_HASH ((struct partial_hash){1})

// A piece is read as 16 bytes, of which the last never counts, so that adding it cannot overflow.
enum { LONGEST_PIECE = 15 };

// By a piece's length: which bits count, and 256^-length for each half of the sum.
extern const struct hash_step {
    uint64_t low_mask, high_mask;
    uint64_t low_factor, high_factor;
} hash_steps[LONGEST_PIECE + 1];

static inline struct partial_hash hash_piece(struct partial_hash hash, __uint128_t bytes,
                                             size_t length) {
    const struct hash_step *step = &hash_steps[length];
    uint64_t low, high = hash.high + ((uint64_t)(bytes >> 64) & step->high_mask);
    high += ckd_add(&low, hash.low, (uint64_t)bytes & step->low_mask);
    __uint128_t product =
        (__uint128_t)low * step->low_factor + (__uint128_t)high * step->high_factor;
    return (struct partial_hash){(uint64_t)product, (uint64_t)(product >> 64)};
}

// A Montgomery reduction. The result is never 0.
static inline uint64_t finish_hash(struct partial_hash hash) {
    uint64_t multiple = hash.low * NAME_HASH_PRIME_INVERSE;
    uint64_t rest = hash.high - ((__uint128_t)multiple * NAME_HASH_PRIME >> 64);
    uint64_t more = rest + NAME_HASH_PRIME, less = rest - NAME_HASH_PRIME;
    rest = more < rest ? more : rest;
    return (less < rest ? less : rest) + 1;
}

// The same as read_hashed_string, for one that may end within 16 bytes of its table.
struct partial_hash hash_last_string(struct partial_hash hash, struct reader *reader);

// Steps over a string and its NUL, and returns `hash` with the string appended.
static inline struct partial_hash read_hashed_string(struct reader *reader,
                                                     struct partial_hash hash) {
    for (; USUALLY(reader->end - reader->at > LONGEST_PIECE); reader->at += LONGEST_PIECE) {
        size_t length = length_within_16(reader->at);
        if (length <= LONGEST_PIECE) {
            hash = hash_piece(hash, wide_word_at(reader->at), length);
            reader->at += length + 1;
            return hash;
        }
        hash = hash_piece(hash, wide_word_at(reader->at), LONGEST_PIECE);
    }
    struct reader rest = *reader; // a copy, so that the caller's can stay in registers
    hash = hash_last_string(hash, &rest);
    *reader = rest;
    return hash;
}

// Reads no byte beyond the text. Its two loads may overlap, which spares a loop.
static inline __uint128_t short_text_at(const char *text, size_t length) {
    if (length >= 8)
        return word_at(text) | (__uint128_t)word_at(text + length - 8) << 8 * (length - 8);
    uint64_t bytes = 0;
    while (length)
        bytes = bytes << 8 | (uint8_t)text[--length];
    return bytes;
}

static inline struct partial_hash hash_more(struct partial_hash hash, const char *text,
                                            size_t length) {
    if (length <= LONGEST_PIECE)
        return hash_piece(hash, short_text_at(text, length), length);
    for (; length > LONGEST_PIECE; text += LONGEST_PIECE, length -= LONGEST_PIECE)
        hash = hash_piece(hash, wide_word_at(text), LONGEST_PIECE);
    return hash_piece(hash, wide_word_at(text + length - 16) >> 8 * (16 - length), length);
}

static inline uint64_t hash_name(const char *name, size_t length) {
    return finish_hash(hash_more(EMPTY_NAME_HASH, name, length));
}
