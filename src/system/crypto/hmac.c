// HMAC (RFC 2104), and PBKDF2 (RFC 8018) on top of it.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/crypto/common_crypto.h"
#include "system/crypto/digests.h"

#include <endian.h>
#include <string.h>

enum { INNER_MASK = 0x36, OUTER_MASK = 0x5c };

struct hmac {
    enum algorithm algorithm;
    union digest_state state;
    uint8_t key[128];
};

static_assert(sizeof(struct hmac) <= 96 * sizeof(uint32_t), "must fit a CCHmacContext");

static void start_with_key(struct hmac *hmac, uint8_t mask) {
    uint8_t block[sizeof hmac->key];
    for (size_t i = 0; i < sizeof block; i++)
        block[i] = hmac->key[i] ^ mask;
    algorithm_start(hmac->algorithm, &hmac->state);
    algorithm_add(hmac->algorithm, &hmac->state, block, algorithm_sizes[hmac->algorithm].block);
}

void darwin_CCHmacInit(struct hmac *hmac, unsigned algorithm, const void *key, size_t key_size) {
    if (algorithm >= HMAC_ALGORITHM_COUNT)
        stop_program("CCHmacInit: there is no algorithm %u", algorithm);
    *hmac = (struct hmac){algorithm};
    if (key_size > algorithm_sizes[algorithm].block)
        algorithm_digest(algorithm, key, key_size, hmac->key);
    else if (key_size)
        memcpy(hmac->key, key, key_size);
    start_with_key(hmac, INNER_MASK);
}

void darwin_CCHmacUpdate(struct hmac *hmac, const void *bytes, size_t size) {
    algorithm_add(hmac->algorithm, &hmac->state, bytes, size);
}

void darwin_CCHmacFinal(struct hmac *hmac, uint8_t *result) {
    uint8_t inner[SHA512_SIZE];
    algorithm_finish(hmac->algorithm, &hmac->state, inner);
    start_with_key(hmac, OUTER_MASK);
    darwin_CCHmacUpdate(hmac, inner, algorithm_sizes[hmac->algorithm].result);
    algorithm_finish(hmac->algorithm, &hmac->state, result);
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
        darwin_CCHmacUpdate(&hmac, link, algorithm_sizes[hmac.algorithm].result);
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
    size_t block_size = algorithm_sizes[keyed.algorithm].result;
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
