// Expected values come from Python's hashlib, OpenSSL and the RFCs.
#include "check.h"

#include <CommonCrypto/CommonDigest.h>

enum { ENCRYPT, DECRYPT, AES = 0, PKCS7 = 1, BUFFER_TOO_SMALL = -4301, ALIGNMENT_ERROR = -4303 };
enum { ECB = 1, CBC = 2, CFB = 3, CTR = 4, OFB = 7, CFB8 = 10 };
enum { HMAC_SHA1 = 0, HMAC_SHA384 = 3, PBKDF2 = 2, PRF_SHA256 = 3 };

void CCHmac(int, const void *, size_t, const void *, size_t, void *);
int CCKeyDerivationPBKDF(int, const char *, size_t, const void *, size_t, int, unsigned, void *,
                         size_t);
int CCRandomGenerateBytes(void *, size_t);
int CCCrypt(int, int, int, const void *, size_t, const void *, const void *, size_t, void *, size_t,
            size_t *);
int CCCryptorCreateWithMode(int, int, int, int, const void *, const void *, size_t, const void *,
                            size_t, int, int, void **);
int CCCryptorUpdate(void *, const void *, size_t, void *, size_t, size_t *);
int CCCryptorFinal(void *, void *, size_t, size_t *);
int CCCryptorRelease(void *);

static unsigned char message[1000], result[200];

static const char *hex(size_t size) {
    static char text[2 * sizeof result + 1];
    for (size_t i = 0; i < size; i++)
        sprintf(text + 2 * i, "%02x", result[i]);
    return text;
}

// The digest of the digests of the message's first 0 to 259 bytes.
#define CHECK_EVERY_LENGTH(name, context_type, expected) \
    do { \
        context_type context; \
        CC_##name##_Init(&context); \
        for (int size = 0; size < 260; size++) \
            CC_##name##_Update(&context, CC_##name(message, size, result), \
                               CC_##name##_DIGEST_LENGTH); \
        CC_##name##_Final(result, &context); \
        CHECK_STRING(hex(CC_##name##_DIGEST_LENGTH), expected); \
    } while (0)

static void digests() {
    CC_MD2("abcdefghijklmnopqrstuvwxyz", 26, result);
    CHECK_STRING(hex(16), "4e8ddff3650292ab5a4108c3aa47940b");
    CC_MD4("abcdefghijklmnopqrstuvwxyz", 26, result);
    CHECK_STRING(hex(16), "d79e1c308aa5bbcdeea8ed63df412da9");
    CHECK_EVERY_LENGTH(MD5, CC_MD5_CTX, "8da92ef3dfa45a6eec558721652cb416");
    CHECK_EVERY_LENGTH(SHA1, CC_SHA1_CTX, "5da3ad2a15285a160720d4bf9b76c44c9515cfa5");
    CHECK_EVERY_LENGTH(SHA224, CC_SHA256_CTX,
                       "2408eda5e288dbd90de12c60e640a2f099dd5af7e0e91f7fb82dfe6e");
    CHECK_EVERY_LENGTH(SHA256, CC_SHA256_CTX,
                       "6ad25299ad8685c24624a03a63f9b8be1d6886cc06667fdc48010505a489b8ef");
    CHECK_EVERY_LENGTH(SHA384, CC_SHA512_CTX,
                       "f8d1edff6ae9611c193ee62b1bef419ca07becdf2c4e0e3365024306f6fe0e05"
                       "6372ebfe827d4e08f2955a569d829499");
    CHECK_EVERY_LENGTH(SHA512, CC_SHA512_CTX,
                       "32b2c576a9b8a9f4982768671abe71bddb44213a9cefb359b42757d186dd8fc1"
                       "91a172f1dee7617d1bcf7d423ddf5c8559a9c54efc7e27ca6513c231a8669226");
}

static void keyed() {
    CCHmac(HMAC_SHA1, "key", 3, message, 1000, result);
    CHECK_STRING(hex(20), "35ec7a2d42491c4439bd79b95b8ba40585e8c475");
    CCHmac(HMAC_SHA384, message, 200, "text", 4, result);
    CHECK_STRING(hex(48), "ed35a055f5c4a10bf40b3cbe26caea678620915d4d6294daba91a686f5d77fc3"
                          "03ec74e3b00b71c3260f3ad0b33afccb");
    CHECK_EQUAL(CCKeyDerivationPBKDF(PBKDF2, "secret", 6, "salt", 4, PRF_SHA256, 50, result, 40),
                0);
    CHECK_STRING(hex(40), "438f87bd8444cba639cb32e52e037c5356f676c8a3c42743acd15e86f22e3a74"
                          "c3b696aee6d830e3");
    unsigned long random[2] = {};
    CHECK(CCRandomGenerateBytes(random, sizeof random) == 0 && random[0] != random[1]);
}

static size_t crypt_in_pieces(int operation, int mode, size_t key_size, const unsigned char *in,
                              size_t size, unsigned char *out) {
    void *cryptor;
    CHECK_EQUAL(CCCryptorCreateWithMode(operation, mode, AES, PKCS7, message + 100, message,
                                        key_size, nullptr, 0, 0, 0, &cryptor),
                0);
    size_t total = 0, moved;
    for (size_t at = 0, piece = 1; at < size; at += piece, piece *= 3, total += moved)
        CHECK_EQUAL(CCCryptorUpdate(cryptor, in + at, piece < size - at ? piece : size - at,
                                    out + total, 200 - total, &moved),
                    0);
    CHECK_EQUAL(CCCryptorFinal(cryptor, out + total, 200 - total, &moved), 0);
    CCCryptorRelease(cryptor);
    return total + moved;
}

static void check_mode(int mode, size_t key_size, const char *cipher_md5) {
    unsigned char cipher[200];
    size_t size = crypt_in_pieces(ENCRYPT, mode, key_size, message, 100, cipher);
    CC_MD5(cipher, size, result);
    CHECK_STRING(hex(16), cipher_md5);
    CHECK_EQUAL(crypt_in_pieces(DECRYPT, mode, key_size, cipher, size, result), 100);
    CHECK(memcmp(result, message, 100) == 0);
}

static void ciphers() {
    check_mode(ECB, 16, "d2295496167c73935bb025558f526ed1");
    check_mode(CBC, 32, "2c5149098df3d1ccb43c0475e4cf496f");
    check_mode(CFB, 24, "583054bbd04d405efcc95a1aa99462cd");
    check_mode(CTR, 16, "9f56c2b69dbd5b6b7e75787289fa9d21");
    check_mode(OFB, 32, "5adc1bd4327a5e58c53214cb003139ff");
    check_mode(CFB8, 16, "e33dd61d87ea5a7cd05d810a9b00f9f7");

    char text[48] = "in place, in two blocks exactly";
    size_t size;
    CHECK_EQUAL(CCCrypt(ENCRYPT, AES, PKCS7, message, 16, nullptr, text, 32, text, 32, &size),
                BUFFER_TOO_SMALL);
    CHECK_EQUAL(CCCrypt(ENCRYPT, AES, PKCS7, message, 16, nullptr, text, 32, text, size, &size), 0);
    CHECK_EQUAL(CCCrypt(DECRYPT, AES, PKCS7, message, 16, nullptr, text, 48, text, 48, &size), 0);
    CHECK_EQUAL(size, 32);
    CHECK_STRING(text, "in place, in two blocks exactly");
    CHECK_EQUAL(CCCrypt(ENCRYPT, AES, 0, message, 16, nullptr, text, 5, text, 48, &size),
                ALIGNMENT_ERROR);
}

int main() {
    for (size_t i = 0; i < sizeof message; i++)
        message[i] = i * 7;
    digests();
    keyed();
    ciphers();
}
