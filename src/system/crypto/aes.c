// A column of the state is a little-endian word, so its first row is the lowest byte.
#include "system/crypto/aes.h"

#include "macho/digest/blocks.h"

#include <pthread.h>
#include <string.h>

enum { COLUMNS = 4 };

static uint8_t substitution[256], inverse_substitution[256];

// Multiplies each byte by x in GF(2^8).
static uint32_t times_two(uint32_t bytes) {
    return (bytes & 0x7f7f7f7f) << 1 ^ (bytes >> 7 & 0x01010101) * 0x1b;
}

// Each byte's inverse in the field, then an affine map. The powers of 3 are all the non-zero bytes.
static void compute_substitutions() {
    uint8_t powers[256] = {1};
    for (int i = 1; i < 256; i++)
        powers[i] = powers[i - 1] ^ times_two(powers[i - 1]);
    substitution[0] = 0x63;
    for (int i = 0; i < 255; i++) {
        unsigned inverse = powers[255 - i];
        unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        substitution[powers[i]] = spread ^ spread >> 8 ^ 0x63;
    }
    for (int i = 0; i < 256; i++)
        inverse_substitution[substitution[i]] = i;
}

// Takes each row from its own column, through a table.
static inline uint32_t substitute(const uint8_t *table, uint32_t row0, uint32_t row1, uint32_t row2,
                                  uint32_t row3) {
    return table[row0 & 0xff] | table[row1 >> 8 & 0xff] << 8 | table[row2 >> 16 & 0xff] << 16 |
           (uint32_t)table[row3 >> 24] << 24;
}

static inline void substitute_and_shift(uint32_t *state, const uint8_t *table, int shift) {
    uint32_t old[COLUMNS];
    memcpy(old, state, sizeof old);
#pragma GCC unroll 4
    for (int i = 0; i < COLUMNS; i++)
        state[i] = substitute(table, old[i], old[(i + shift) % COLUMNS],
                              old[(i + 2 * shift) % COLUMNS], old[(i + 3 * shift) % COLUMNS]);
}

static inline uint32_t mix(uint32_t column) {
    uint32_t next = rotate_left(column, 24), pairs = column ^ next;
    return times_two(pairs) ^ next ^ rotate_left(pairs, 16);
}

static inline uint32_t unmix(uint32_t column) {
    return mix(column ^ times_two(times_two(column ^ rotate_left(column, 16))));
}

static inline void add_round_key(uint32_t *state, const struct aes *aes, int round) {
    for (int i = 0; i < COLUMNS; i++)
        state[i] ^= aes->round_keys[COLUMNS * round + i];
}

void aes_set_key(struct aes *aes, const void *key, size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_substitutions);
    int key_words = size / sizeof(uint32_t);
    aes->rounds = key_words + 6;
    memcpy(aes->round_keys, key, size);
    uint32_t round_constant = 1;
    for (int i = key_words; i < COLUMNS * (aes->rounds + 1); i++) {
        uint32_t word = aes->round_keys[i - 1];
        if (i % key_words == 0 || (key_words == 8 && i % key_words == 4))
            word = substitute(substitution, word, word, word, word);
        if (i % key_words == 0) {
            word = rotate_left(word, 24) ^ round_constant;
            round_constant = times_two(round_constant);
        }
        aes->round_keys[i] = aes->round_keys[i - key_words] ^ word;
    }
}

void aes_encrypt(const struct aes *aes, uint8_t block[AES_BLOCK_SIZE]) {
    uint32_t state[COLUMNS];
    memcpy(state, block, sizeof state);
    add_round_key(state, aes, 0);
    for (int round = 1; round <= aes->rounds; round++) {
        substitute_and_shift(state, substitution, 1);
        for (int i = 0; round < aes->rounds && i < COLUMNS; i++)
            state[i] = mix(state[i]);
        add_round_key(state, aes, round);
    }
    memcpy(block, state, sizeof state);
}

void aes_decrypt(const struct aes *aes, uint8_t block[AES_BLOCK_SIZE]) {
    uint32_t state[COLUMNS];
    memcpy(state, block, sizeof state);
    for (int round = aes->rounds; round >= 1; round--) {
        add_round_key(state, aes, round);
        for (int i = 0; round < aes->rounds && i < COLUMNS; i++)
            state[i] = unmix(state[i]);
        substitute_and_shift(state, inverse_substitution, COLUMNS - 1);
    }
    add_round_key(state, aes, 0);
    memcpy(block, state, sizeof state);
}
