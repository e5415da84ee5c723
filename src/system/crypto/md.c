#include "system/crypto/md.h"

#include <string.h>

// A shuffle drawn from the digits of pi.
static const uint8_t md2_substitution[256] = {
    0x29, 0x2e, 0x43, 0xc9, 0xa2, 0xd8, 0x7c, 0x01, 0x3d, 0x36, 0x54, 0xa1, 0xec, 0xf0, 0x06, 0x13,
    0x62, 0xa7, 0x05, 0xf3, 0xc0, 0xc7, 0x73, 0x8c, 0x98, 0x93, 0x2b, 0xd9, 0xbc, 0x4c, 0x82, 0xca,
    0x1e, 0x9b, 0x57, 0x3c, 0xfd, 0xd4, 0xe0, 0x16, 0x67, 0x42, 0x6f, 0x18, 0x8a, 0x17, 0xe5, 0x12,
    0xbe, 0x4e, 0xc4, 0xd6, 0xda, 0x9e, 0xde, 0x49, 0xa0, 0xfb, 0xf5, 0x8e, 0xbb, 0x2f, 0xee, 0x7a,
    0xa9, 0x68, 0x79, 0x91, 0x15, 0xb2, 0x07, 0x3f, 0x94, 0xc2, 0x10, 0x89, 0x0b, 0x22, 0x5f, 0x21,
    0x80, 0x7f, 0x5d, 0x9a, 0x5a, 0x90, 0x32, 0x27, 0x35, 0x3e, 0xcc, 0xe7, 0xbf, 0xf7, 0x97, 0x03,
    0xff, 0x19, 0x30, 0xb3, 0x48, 0xa5, 0xb5, 0xd1, 0xd7, 0x5e, 0x92, 0x2a, 0xac, 0x56, 0xaa, 0xc6,
    0x4f, 0xb8, 0x38, 0xd2, 0x96, 0xa4, 0x7d, 0xb6, 0x76, 0xfc, 0x6b, 0xe2, 0x9c, 0x74, 0x04, 0xf1,
    0x45, 0x9d, 0x70, 0x59, 0x64, 0x71, 0x87, 0x20, 0x86, 0x5b, 0xcf, 0x65, 0xe6, 0x2d, 0xa8, 0x02,
    0x1b, 0x60, 0x25, 0xad, 0xae, 0xb0, 0xb9, 0xf6, 0x1c, 0x46, 0x61, 0x69, 0x34, 0x40, 0x7e, 0x0f,
    0x55, 0x47, 0xa3, 0x23, 0xdd, 0x51, 0xaf, 0x3a, 0xc3, 0x5c, 0xf9, 0xce, 0xba, 0xc5, 0xea, 0x26,
    0x2c, 0x53, 0x0d, 0x6e, 0x85, 0x28, 0x84, 0x09, 0xd3, 0xdf, 0xcd, 0xf4, 0x41, 0x81, 0x4d, 0x52,
    0x6a, 0xdc, 0x37, 0xc8, 0x6c, 0xc1, 0xab, 0xfa, 0x24, 0xe1, 0x7b, 0x08, 0x0c, 0xbd, 0xb1, 0x4a,
    0x78, 0x88, 0x95, 0x8b, 0xe3, 0x63, 0xe8, 0x6d, 0xe9, 0xcb, 0xd5, 0xfe, 0x3b, 0x00, 0x1d, 0x39,
    0xf2, 0xef, 0xb7, 0x0e, 0x66, 0x58, 0xd0, 0xe4, 0xa6, 0x77, 0x72, 0xf8, 0xeb, 0x75, 0x4b, 0x0a,
    0x31, 0x44, 0x50, 0xb4, 0x8f, 0xed, 0x1f, 0x1a, 0xdb, 0x99, 0x8d, 0x33, 0x9f, 0x11, 0x83, 0x14};

// The sines of 1 to 64 radians, as fractions.
static const uint32_t md5_sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

static void md2_compress(void *words, const uint8_t *block) {
    enum { ROUNDS = 18 };
    struct md2 *state = words;
    uint8_t mixed[3 * MD_SIZE], last = state->checksum[MD_SIZE - 1];
    for (int i = 0; i < MD_SIZE; i++) {
        mixed[i] = state->digest[i];
        mixed[MD_SIZE + i] = block[i];
        mixed[2 * MD_SIZE + i] = block[i] ^ state->digest[i];
        last = state->checksum[i] ^= md2_substitution[block[i] ^ last];
    }
    uint8_t carried = 0;
    for (int round = 0; round < ROUNDS; carried += round++)
        for (size_t i = 0; i < sizeof mixed; i++)
            carried = mixed[i] ^= md2_substitution[carried];
    memcpy(state->digest, mixed, MD_SIZE);
}

void md2_start(struct md2 *state) { *state = (struct md2){}; }

void md2_add(struct md2 *state, const void *bytes, size_t size) {
    struct block_digest blocks = {state, state->block, MD_SIZE, &state->length, md2_compress};
    digest_absorb(blocks, bytes, size);
}

void md2_finish(struct md2 *state, uint8_t result[MD_SIZE]) {
    uint8_t tail[MD_SIZE], padding = MD_SIZE - state->length % MD_SIZE;
    md2_add(state, memset(tail, padding, padding), padding);
    md2_add(state, memcpy(tail, state->checksum, MD_SIZE), MD_SIZE);
    memcpy(result, state->digest, MD_SIZE);
}

// The working variables have the names that the RFCs give them.
static void md4_compress(void *state, const uint8_t *block) {
    static const uint8_t shifts[3][4] = {{3, 7, 11, 19}, {3, 5, 9, 13}, {3, 9, 11, 15}};
    static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    uint32_t *words = state, x[16], a = words[0], b = words[1], c = words[2], d = words[3];
    memcpy(x, block, sizeof x);
    for (int step = 0; step < 48; step++) {
        int round = step / 16, i = step % 16;
        if (round == 0)
            a += (d ^ (b & (c ^ d))) + x[i];
        else if (round == 1)
            a += ((b & c) | (d & (b | c))) + x[i / 4 + i % 4 * 4] + 0x5a827999;
        else
            a += (b ^ c ^ d) + x[reversed[i]] + 0x6ed9eba1;
        uint32_t result = rotate_left(a, shifts[round][i % 4]);
        a = d, d = c, c = b, b = result;
    }
    words[0] += a, words[1] += b, words[2] += c, words[3] += d;
}

static void md5_compress(void *state, const uint8_t *block) {
    static const uint8_t shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t *words = state, x[16], a = words[0], b = words[1], c = words[2], d = words[3];
    memcpy(x, block, sizeof x);
#pragma GCC unroll 64
    for (int step = 0; step < 64; step++) {
        int round = step / 16;
        if (round == 0)
            a += (d ^ (b & (c ^ d))) + x[step];
        else if (round == 1)
            a += (c ^ (d & (b ^ c))) + x[(5 * step + 1) % 16];
        else if (round == 2)
            a += (b ^ c ^ d) + x[(3 * step + 5) % 16];
        else
            a += (c ^ (b | ~d)) + x[7 * step % 16];
        uint32_t result = b + rotate_left(a + md5_sines[step], shifts[round][step % 4]);
        a = d, d = c, c = b, b = result;
    }
    words[0] += a, words[1] += b, words[2] += c, words[3] += d;
}

static struct block_digest blocks_of(struct md *state, void (*compress)(void *, const uint8_t *)) {
    return (struct block_digest){state->words,   state->block, sizeof state->block,
                                 &state->length, compress,     false};
}

void md_start(struct md *state) {
    *state = (struct md){{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}};
}

void md4_add(struct md *state, const void *bytes, size_t size) {
    digest_absorb(blocks_of(state, md4_compress), bytes, size);
}

void md4_finish(struct md *state, uint8_t result[MD_SIZE]) {
    digest_finish(blocks_of(state, md4_compress), result, MD_SIZE);
}

void md5_add(struct md *state, const void *bytes, size_t size) {
    digest_absorb(blocks_of(state, md5_compress), bytes, size);
}

void md5_finish(struct md *state, uint8_t result[MD_SIZE]) {
    digest_finish(blocks_of(state, md5_compress), result, MD_SIZE);
}
