// CommonCrypto's digests, and HMAC (RFC 2104) and PBKDF2 (RFC 8018) on top of them.
#include "macho/digest/sha.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/crypto/common_crypto.h"
#include "system/crypto/md.h"
#include "system/stdlib/entropy.h"

#include <endian.h>
#include <string.h>

// The first six are CCHmacAlgorithm's values.
enum algorithm { SHA1, MD5, SHA256, SHA384, SHA512, SHA224, MD2, MD4 };

union digest_state {
    struct md2 md2;
    struct md md;
    struct sha1 sha1;
    struct sha256 sha256;
    struct sha512 sha512;
};

static const struct {
    uint8_t result, block;
} sizes[] = {
    [SHA1] = {SHA1_SIZE, 64},     [MD5] = {MD_SIZE, 64},         [SHA224] = {SHA224_SIZE, 64},
    [SHA256] = {SHA256_SIZE, 64}, [SHA384] = {SHA384_SIZE, 128}, [SHA512] = {SHA512_SIZE, 128},
};

static void start(enum algorithm algorithm, void *state) {
    switch (algorithm) {
    case MD2:
        return md2_start(state);
    case MD4:
    case MD5:
        return md_start(state);
    case SHA1:
        return sha1_start(state);
    case SHA224:
        return sha224_start(state);
    case SHA256:
        return sha256_start(state);
    case SHA384:
        return sha384_start(state);
    case SHA512:
        return sha512_start(state);
    }
}

static void add(enum algorithm algorithm, void *state, const void *bytes, size_t size) {
    switch (algorithm) {
    case MD2:
        return md2_add(state, bytes, size);
    case MD4:
        return md4_add(state, bytes, size);
    case MD5:
        return md5_add(state, bytes, size);
    case SHA1:
        return sha1_add(state, bytes, size);
    case SHA224:
    case SHA256:
        return sha256_add(state, bytes, size);
    case SHA384:
    case SHA512:
        return sha512_add(state, bytes, size);
    }
}

static void finish(enum algorithm algorithm, void *state, uint8_t *result) {
    switch (algorithm) {
    case MD2:
        return md2_finish(state, result);
    case MD4:
        return md4_finish(state, result);
    case MD5:
        return md5_finish(state, result);
    case SHA1:
        return sha1_finish(state, result);
    case SHA224:
    case SHA256:
        return sha256_finish(state, result, sizes[algorithm].result);
    case SHA384:
    case SHA512:
        return sha512_finish(state, result, sizes[algorithm].result);
    }
}

static uint8_t *digest(enum algorithm algorithm, const void *bytes, size_t size, uint8_t *result) {
    if (!result || (!bytes && size))
        return NULL;
    union digest_state state;
    start(algorithm, &state);
    add(algorithm, &state, bytes, size);
    finish(algorithm, &state, result);
    return result;
}

#define DEFINE_DIGEST(name) \
    int darwin_CC_##name##_Init(void *state) { \
        start(name, state); \
        return 1; \
    } \
    int darwin_CC_##name##_Update(void *state, const void *bytes, uint32_t size) { \
        add(name, state, bytes, size); \
        return 1; \
    } \
    int darwin_CC_##name##_Final(uint8_t *result, void *state) { \
        finish(name, state, result); \
        return 1; \
    } \
    uint8_t *darwin_CC_##name(const void *bytes, uint32_t size, uint8_t *result) { \
        return digest(name, bytes, size, result); \
    }

DEFINE_DIGEST(MD2)
DEFINE_DIGEST(MD4)
DEFINE_DIGEST(MD5)
DEFINE_DIGEST(SHA1)
DEFINE_DIGEST(SHA224)
DEFINE_DIGEST(SHA256)
DEFINE_DIGEST(SHA384)
DEFINE_DIGEST(SHA512)

struct hmac {
    enum algorithm algorithm;
    union digest_state state;
    uint8_t key[128];
};

_Static_assert(sizeof(struct hmac) <= 96 * sizeof(uint32_t), "must fit a CCHmacContext");

static void start_with_key(struct hmac *hmac, uint8_t mask) {
    uint8_t block[sizeof hmac->key];
    for (size_t i = 0; i < sizeof block; i++)
        block[i] = hmac->key[i] ^ mask;
    start(hmac->algorithm, &hmac->state);
    add(hmac->algorithm, &hmac->state, block, sizes[hmac->algorithm].block);
}

void darwin_CCHmacInit(struct hmac *hmac, unsigned algorithm, const void *key, size_t key_size) {
    if (algorithm >= COUNT_OF(sizes))
        stop_program("CCHmacInit: there is no algorithm %u", algorithm);
    *hmac = (struct hmac){algorithm};
    if (key_size > sizes[algorithm].block)
        digest(algorithm, key, key_size, hmac->key);
    else if (key_size)
        memcpy(hmac->key, key, key_size);
    start_with_key(hmac, 0x36);
}

void darwin_CCHmacUpdate(struct hmac *hmac, const void *bytes, size_t size) {
    add(hmac->algorithm, &hmac->state, bytes, size);
}

void darwin_CCHmacFinal(struct hmac *hmac, uint8_t *result) {
    uint8_t inner[SHA512_SIZE];
    finish(hmac->algorithm, &hmac->state, inner);
    start_with_key(hmac, 0x5c);
    darwin_CCHmacUpdate(hmac, inner, sizes[hmac->algorithm].result);
    finish(hmac->algorithm, &hmac->state, result);
}

void darwin_CCHmac(unsigned algorithm, const void *key, size_t key_size, const void *bytes,
                   size_t size, uint8_t *result) {
    struct hmac hmac;
    darwin_CCHmacInit(&hmac, algorithm, key, key_size);
    darwin_CCHmacUpdate(&hmac, bytes, size);
    darwin_CCHmacFinal(&hmac, result);
}

// `hmac` has taken the salt and the block's number.
static void derive_block(const struct hmac *keyed, struct hmac hmac, unsigned rounds, uint8_t *key,
                         size_t size) {
    memset(key, 0, size);
    while (rounds--) {
        uint8_t link[SHA512_SIZE];
        darwin_CCHmacFinal(&hmac, link);
        for (size_t i = 0; i < size; i++)
            key[i] ^= link[i];
        hmac = *keyed;
        darwin_CCHmacUpdate(&hmac, link, sizes[hmac.algorithm].result);
    }
}

int darwin_CCKeyDerivationPBKDF(unsigned method, const char *password, size_t password_size,
                                const uint8_t *salt, size_t salt_size, unsigned function,
                                unsigned rounds, uint8_t *key, size_t key_size) {
    enum { PBKDF2 = 2 };
    static const enum algorithm functions[] = {SHA1, SHA224, SHA256, SHA384, SHA512}; // from 1
    if (method != PBKDF2 || function - 1 >= COUNT_OF(functions) || !rounds || !password ||
        (!salt && salt_size) || !key || !key_size)
        return CC_PARAMETER_ERROR;
    struct hmac keyed;
    darwin_CCHmacInit(&keyed, functions[function - 1], password, password_size);
    size_t block_size = sizes[keyed.algorithm].result;
    for (size_t done = 0; done < key_size; done += block_size) {
        struct hmac first = keyed;
        uint32_t number = htobe32(done / block_size + 1);
        darwin_CCHmacUpdate(&first, salt, salt_size);
        darwin_CCHmacUpdate(&first, &number, sizeof number);
        size_t left = key_size - done;
        derive_block(&keyed, first, rounds, key + done, left < block_size ? left : block_size);
    }
    return CC_SUCCESS;
}

int darwin_CCRandomGenerateBytes(void *bytes, size_t size) {
    if (!bytes && size)
        return CC_PARAMETER_ERROR;
    if (size)
        darwin_arc4random_buf(bytes, size);
    return CC_SUCCESS;
}

// There is one generator, whichever is named.
const void *const darwin_kCCRandomDefault = NULL;

int darwin_CCRandomCopyBytes(const void *generator, void *bytes, size_t size) {
    (void)generator;
    return darwin_CCRandomGenerateBytes(bytes, size);
}
