#include "macho/digest/sha.h"

enum { ROUNDS = 80, ROUNDS_PER_STAGE = 20 };

static inline uint32_t mix(int round, uint32_t b, uint32_t c, uint32_t d) {
    switch (round / ROUNDS_PER_STAGE) {
    case 0:
        return (d ^ (b & (c ^ d))) + 0x5a827999;
    case 1:
        return (b ^ c ^ d) + 0x6ed9eba1;
    case 2:
        return ((b & c) | (d & (b | c))) + 0x8f1bbcdc;
    default:
        return (b ^ c ^ d) + 0xca62c1d6;
    }
}

// The working variables have the standard's names.
static void compress(void *state, const uint8_t *block) {
    uint32_t *words = state, w[16];
    uint32_t a = words[0], b = words[1], c = words[2], d = words[3], e = words[4];
#pragma GCC unroll 80
    for (int t = 0; t < ROUNDS; t++) {
        if (t < 16)
            w[t] = big_endian_word(block + 4 * t);
        else
            w[t % 16] =
                rotate_left(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
        uint32_t sum = rotate_left(a, 5) + mix(t, b, c, d) + e + w[t % 16];
        e = d, d = c, c = rotate_left(b, 30), b = a, a = sum;
    }
    words[0] += a, words[1] += b, words[2] += c, words[3] += d, words[4] += e;
}

static struct block_digest blocks_of(struct sha1 *state) {
    return (struct block_digest){state->words,   state->block, sizeof state->block,
                                 &state->length, compress,     true};
}

void sha1_start(struct sha1 *state) {
    *state = (struct sha1){{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}};
}

void sha1_add(struct sha1 *state, const void *bytes, size_t size) {
    digest_absorb(blocks_of(state), bytes, size);
}

void sha1_finish(struct sha1 *state, uint8_t result[SHA1_SIZE]) {
    digest_finish(blocks_of(state), result, SHA1_SIZE);
}
