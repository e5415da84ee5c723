// SHA-1 and SHA-2, from FIPS 180-4.
#pragma once

#include "macho/digest/blocks.h"

enum { SHA1_SIZE = 20, SHA224_SIZE = 28, SHA256_SIZE = 32, SHA384_SIZE = 48, SHA512_SIZE = 64 };

struct sha1 {
    uint32_t words[5];
    digest_length length;
    uint8_t block[64];
};

struct sha256 {
    digest_length length;
    uint32_t words[8];
    uint8_t block[64];
};

struct sha512 {
    digest_length length, unused;
    digest_length words[8];
    uint8_t block[128];
};

void sha1_start(struct sha1 *state);
void sha1_add(struct sha1 *state, const void *bytes, size_t size);
void sha1_finish(struct sha1 *state, uint8_t result[SHA1_SIZE]);

// The shorter form of each starts differently, and keeps less of the result.
void sha224_start(struct sha256 *state);
void sha256_start(struct sha256 *state);
void sha256_add(struct sha256 *state, const void *bytes, size_t size);
void sha256_finish(struct sha256 *state, uint8_t *result, size_t size);

void sha384_start(struct sha512 *state);
void sha512_start(struct sha512 *state);
void sha512_add(struct sha512 *state, const void *bytes, size_t size);
void sha512_finish(struct sha512 *state, uint8_t *result, size_t size);
