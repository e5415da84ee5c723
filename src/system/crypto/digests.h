// CommonCrypto's digests behind one interface.
#pragma once

#include "macho/digest/sha.h"
#include "system/crypto/md.h"

// The first six are CCHmacAlgorithm's values.
enum algorithm { SHA1, MD5, SHA256, SHA384, SHA512, SHA224, MD2, MD4 };
enum { HMAC_ALGORITHM_COUNT = SHA224 + 1 };

union digest_state {
    struct md2 md2;
    struct md md;
    struct sha1 sha1;
    struct sha256 sha256;
    struct sha512 sha512;
};

extern const struct digest_sizes {
    uint8_t result, block;
} algorithm_sizes[HMAC_ALGORITHM_COUNT];

void algorithm_start(enum algorithm algorithm, void *state);
void algorithm_add(enum algorithm algorithm, void *state, const void *bytes, size_t size);
void algorithm_finish(enum algorithm algorithm, void *state, uint8_t *result);

// All three steps. Returns `result`, or null if a pointer is missing.
uint8_t *algorithm_digest(enum algorithm algorithm, const void *bytes, size_t size,
                          uint8_t *result);
