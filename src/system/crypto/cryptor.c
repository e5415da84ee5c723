// CCCryptor, for AES in the modes of NIST SP 800-38A.
#include "stack_arguments.h"
#include "system/crypto/aes.h"
#include "system/crypto/common_crypto.h"

#include <stdlib.h>
#include <string.h>

enum { ENCRYPT, DECRYPT };
enum { ALGORITHM_AES = 0, PADDING_PKCS7 = 1 };
enum { OPTION_PKCS7 = 1, OPTION_ECB = 2 };
enum mode { ECB = 1, CBC = 2, CFB = 3, CTR = 4, OFB = 7, CFB8 = 10 };
enum { BLOCK = AES_BLOCK_SIZE };

struct cryptor {
    struct aes aes;
    enum mode mode;
    bool decrypts, pads;
    uint8_t chain[BLOCK]; // the IV, and what follows from it
    uint8_t held[BLOCK];  // input that waits for a whole block, or the key stream
    size_t held_size;     // of that input, or of the key stream that is used up
};

static bool is_stream(const struct cryptor *cryptor) { return cryptor->mode > CBC; }

int darwin_CCCryptorReset(struct cryptor *cryptor, const void *iv) {
    if (!cryptor)
        return CC_PARAMETER_ERROR;
    memcpy(cryptor->chain, iv ? iv : (uint8_t[BLOCK]){}, BLOCK);
    cryptor->held_size = 0;
    return CC_SUCCESS;
}

static int create(unsigned operation, unsigned mode, unsigned algorithm, unsigned padding,
                  const void *iv, const void *key, size_t key_size, struct cryptor **result) {
    if (!result || !key || operation > DECRYPT)
        return CC_PARAMETER_ERROR;
    bool has_mode = (mode >= ECB && mode <= CTR) || mode == OFB || mode == CFB8;
    if (algorithm != ALGORITHM_AES || !has_mode || padding > PADDING_PKCS7)
        return CC_UNIMPLEMENTED;
    if (key_size != 16 && key_size != 24 && key_size != 32)
        return CC_KEY_SIZE_ERROR;
    struct cryptor *cryptor = *result = malloc(sizeof *cryptor);
    if (!cryptor)
        return CC_MEMORY_FAILURE;
    *cryptor = (struct cryptor){.mode = mode, .decrypts = operation == DECRYPT};
    cryptor->pads = padding && !is_stream(cryptor);
    aes_set_key(&cryptor->aes, key, key_size);
    return darwin_CCCryptorReset(cryptor, iv);
}

// The tweak, the number of rounds and the options mean nothing to these modes.
int darwin_CCCryptorCreateWithMode(unsigned operation, unsigned mode, unsigned algorithm,
                                   unsigned padding, const void *iv, const void *key,
                                   size_t key_size, [[maybe_unused]] const void *tweak,
                                   [[maybe_unused]] size_t tweak_size, struct stacked_ints,
                                   struct cryptor **result) {
    return create(operation, mode, algorithm, padding, iv, key, key_size, result);
}

int darwin_CCCryptorCreate(unsigned operation, unsigned algorithm, unsigned options,
                           const void *key, size_t key_size, const void *iv,
                           struct cryptor **result) {
    return create(operation, options & OPTION_ECB ? ECB : CBC, algorithm,
                  options & OPTION_PKCS7 ? PADDING_PKCS7 : 0, iv, key, key_size, result);
}

int darwin_CCCryptorRelease(struct cryptor *cryptor) {
    if (cryptor)
        explicit_bzero(cryptor, sizeof *cryptor);
    free(cryptor);
    return CC_SUCCESS;
}

size_t darwin_CCCryptorGetOutputLength(const struct cryptor *cryptor, size_t size, bool is_final) {
    if (is_stream(cryptor))
        return size;
    size_t total = cryptor->held_size + size;
    if (is_final)
        return cryptor->pads && !cryptor->decrypts ? total / BLOCK * BLOCK + BLOCK : total;
    // A block that may turn out to be the last, with the padding, is held back.
    return (total - (total && cryptor->pads && cryptor->decrypts)) / BLOCK * BLOCK;
}

static void mask_block(uint8_t *block, const uint8_t *mask) {
    for (int i = 0; i < BLOCK; i++)
        block[i] ^= mask[i];
}

static void transform_held_block(struct cryptor *cryptor, uint8_t *out) {
    memcpy(out, cryptor->held, BLOCK);
    if (cryptor->mode == CBC && !cryptor->decrypts)
        mask_block(out, cryptor->chain);
    (cryptor->decrypts ? aes_decrypt : aes_encrypt)(&cryptor->aes, out);
    if (cryptor->mode == CBC && cryptor->decrypts)
        mask_block(out, cryptor->chain);
    memcpy(cryptor->chain, cryptor->decrypts ? cryptor->held : out, BLOCK);
    cryptor->held_size = 0;
}

// Output may overwrite the input and run ahead of it, so each block is stored only once the next
// has been read.
static void update_blocks(struct cryptor *cryptor, const uint8_t *in, size_t size, uint8_t *out) {
    uint8_t finished[BLOCK];
    for (bool has_finished = false;; has_finished = true) {
        size_t room = BLOCK - cryptor->held_size, taken = size < room ? size : room;
        memcpy(cryptor->held + cryptor->held_size, in, taken);
        cryptor->held_size += taken;
        in += taken;
        size -= taken;
        if (has_finished)
            out = mempcpy(out, finished, BLOCK);
        if (cryptor->held_size < BLOCK || (!size && cryptor->pads && cryptor->decrypts))
            return;
        transform_held_block(cryptor, finished);
    }
}

static void refill_key_stream(struct cryptor *cryptor) {
    aes_encrypt(&cryptor->aes, memcpy(cryptor->held, cryptor->chain, BLOCK));
    if (cryptor->mode == OFB)
        memcpy(cryptor->chain, cryptor->held, BLOCK);
    // Darwin counts in the low half only.
    for (int i = BLOCK - 1; cryptor->mode == CTR && i >= BLOCK / 2; i--)
        if (++cryptor->chain[i])
            break;
}

static uint8_t transform_byte(struct cryptor *cryptor, uint8_t in) {
    if (!cryptor->held_size)
        refill_key_stream(cryptor);
    uint8_t out = in ^ cryptor->held[cryptor->held_size], cipher = cryptor->decrypts ? in : out;
    if (cryptor->mode == CFB8) {
        memmove(cryptor->chain, cryptor->chain + 1, BLOCK - 1);
        cryptor->chain[BLOCK - 1] = cipher;
        return out;
    }
    if (cryptor->mode == CFB)
        cryptor->chain[cryptor->held_size] = cipher;
    cryptor->held_size = (cryptor->held_size + 1) % BLOCK;
    return out;
}

static int report_size(size_t needed, size_t room, size_t *moved) {
    if (moved)
        *moved = needed;
    return needed > room ? CC_BUFFER_TOO_SMALL : CC_SUCCESS;
}

int darwin_CCCryptorUpdate(struct cryptor *cryptor, const uint8_t *in, size_t size, uint8_t *out,
                           size_t room, size_t *moved) {
    if (!cryptor)
        return CC_PARAMETER_ERROR;
    int status = report_size(darwin_CCCryptorGetOutputLength(cryptor, size, false), room, moved);
    if (status || !size)
        return status;
    if (is_stream(cryptor)) {
        for (size_t i = 0; i < size; i++)
            out[i] = transform_byte(cryptor, in[i]);
    } else {
        update_blocks(cryptor, in, size, out);
    }
    return CC_SUCCESS;
}

// As on Darwin, bad padding is no error, which would give an attacker an oracle: a last byte that
// cannot be a count just stays, with its block.
int darwin_CCCryptorFinal(struct cryptor *cryptor, uint8_t *out, size_t room, size_t *moved) {
    report_size(0, room, moved);
    if (!cryptor || is_stream(cryptor))
        return CC_SUCCESS;
    struct cryptor last = *cryptor;
    if (last.pads && !last.decrypts)
        memset(last.held + last.held_size, BLOCK - last.held_size, BLOCK - last.held_size);
    else if (last.held_size < BLOCK)
        return last.held_size ? CC_ALIGNMENT_ERROR : CC_SUCCESS;
    uint8_t block[BLOCK];
    transform_held_block(&last, block);
    size_t size = last.decrypts && block[BLOCK - 1] <= BLOCK ? BLOCK - block[BLOCK - 1] : BLOCK;
    int status = report_size(size, room, moved);
    if (status == CC_SUCCESS) {
        memcpy(out, block, size);
        *cryptor = last;
    }
    explicit_bzero(&last, sizeof last);
    return status;
}

int darwin_CCCrypt(unsigned operation, unsigned algorithm, unsigned options, const void *key,
                   size_t key_size, const void *iv, const uint8_t *in, size_t size, uint8_t *out,
                   size_t room, size_t *moved) {
    struct cryptor *cryptor;
    int status = darwin_CCCryptorCreate(operation, algorithm, options, key, key_size, iv, &cryptor);
    if (status)
        return status;
    size_t body = 0, tail = 0;
    status = report_size(darwin_CCCryptorGetOutputLength(cryptor, size, true), room, moved);
    if (status == CC_SUCCESS) {
        darwin_CCCryptorUpdate(cryptor, in, size, out, room, &body);
        status = darwin_CCCryptorFinal(cryptor, out + body, room - body, &tail);
        report_size(body + tail, room, moved);
    }
    darwin_CCCryptorRelease(cryptor);
    return status;
}
