#include "system/crypto/digests.h"

const struct digest_sizes algorithm_sizes[HMAC_ALGORITHM_COUNT] = {
    [SHA1] = {SHA1_SIZE, 64},     [MD5] = {MD_SIZE, 64},         [SHA224] = {SHA224_SIZE, 64},
    [SHA256] = {SHA256_SIZE, 64}, [SHA384] = {SHA384_SIZE, 128}, [SHA512] = {SHA512_SIZE, 128},
};

void algorithm_start(enum algorithm algorithm, void *state) {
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

void algorithm_add(enum algorithm algorithm, void *state, const void *bytes, size_t size) {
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

void algorithm_finish(enum algorithm algorithm, void *state, uint8_t *result) {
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
        return sha256_finish(state, result, algorithm_sizes[algorithm].result);
    case SHA384:
    case SHA512:
        return sha512_finish(state, result, algorithm_sizes[algorithm].result);
    }
}

uint8_t *algorithm_digest(enum algorithm algorithm, const void *bytes, size_t size,
                          uint8_t *result) {
    if (!result || (!bytes && size))
        return nullptr;
    union digest_state state;
    algorithm_start(algorithm, &state);
    algorithm_add(algorithm, &state, bytes, size);
    algorithm_finish(algorithm, &state, result);
    return result;
}

#define DEFINE_DIGEST(name) \
    int darwin_CC_##name##_Init(void *state) { \
        algorithm_start(name, state); \
        return 1; \
    } \
    int darwin_CC_##name##_Update(void *state, const void *bytes, uint32_t size) { \
        algorithm_add(name, state, bytes, size); \
        return 1; \
    } \
    int darwin_CC_##name##_Final(uint8_t *result, void *state) { \
        algorithm_finish(name, state, result); \
        return 1; \
    } \
    uint8_t *darwin_CC_##name(const void *bytes, uint32_t size, uint8_t *result) { \
        return algorithm_digest(name, bytes, size, result); \
    }

DEFINE_DIGEST(MD2)
DEFINE_DIGEST(MD4)
DEFINE_DIGEST(MD5)
DEFINE_DIGEST(SHA1)
DEFINE_DIGEST(SHA224)
DEFINE_DIGEST(SHA256)
DEFINE_DIGEST(SHA384)
DEFINE_DIGEST(SHA512)
