// The AES block cipher, from FIPS 197.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { AES_BLOCK_SIZE = 16, AES_MAX_ROUNDS = 14 };

struct aes {
    int rounds;
    uint32_t round_keys[4 * (AES_MAX_ROUNDS + 1)];
};

// The key has 16, 24 or 32 bytes.
void aes_set_key(struct aes *aes, const void *key, size_t size);

// Each works in place.
void aes_encrypt(const struct aes *aes, uint8_t block[AES_BLOCK_SIZE]);
void aes_decrypt(const struct aes *aes, uint8_t block[AES_BLOCK_SIZE]);
