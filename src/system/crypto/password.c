// crypt, setkey and encrypt: DES, from FIPS 46-3, with the salt that Unix added. The tables number
// bits from 1, starting with the most significant.
#include <stdint.h>
#include <string.h>

enum { ROUNDS = 16, BLOCK_BITS = 64, KEY_CHARACTERS = 8, TRADITIONAL_COUNT = 25 };

static const uint8_t initial_order[64] = {
    58, 50, 42, 34, 26, 18, 10, 2,  60, 52, 44, 36, 28, 20, 12, 4,  62, 54, 46, 38, 30, 22,
    14, 6,  64, 56, 48, 40, 32, 24, 16, 8,  57, 49, 41, 33, 25, 17, 9,  1,  59, 51, 43, 35,
    27, 19, 11, 3,  61, 53, 45, 37, 29, 21, 13, 5,  63, 55, 47, 39, 31, 23, 15, 7};
static const uint8_t key_order[56] = {57, 49, 41, 33, 25, 17, 9,  1,  58, 50, 42, 34, 26, 18,
                                      10, 2,  59, 51, 43, 35, 27, 19, 11, 3,  60, 52, 44, 36,
                                      63, 55, 47, 39, 31, 23, 15, 7,  62, 54, 46, 38, 30, 22,
                                      14, 6,  61, 53, 45, 37, 29, 21, 13, 5,  28, 20, 12, 4};
static const uint8_t round_key_order[48] = {
    14, 17, 11, 24, 1,  5,  3,  28, 15, 6,  21, 10, 23, 19, 12, 4,  26, 8,  16, 7,  27, 20, 13, 2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32};
static const uint8_t output_order[32] = {16, 7, 20, 21, 29, 12, 28, 17, 1,  15, 23,
                                         26, 5, 18, 31, 10, 2,  8,  24, 14, 32, 27,
                                         3,  9, 19, 13, 30, 6,  22, 11, 4,  25};
static const uint8_t key_shifts[ROUNDS] = {1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1};

// A row of a box is sixteen hexadecimal digits.
static const uint64_t boxes[8][4] = {
    {0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d},
    {0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9},
    {0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c},
    {0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e},
    {0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453},
    {0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d},
    {0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c},
    {0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b},
};

static const char alphabet[] = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

struct des {
    uint64_t round_keys[ROUNDS];
    uint32_t swapped_bits; // between the halves of each expanded block
};

static uint64_t permute(uint64_t bits, int width, const uint8_t *order, size_t count) {
    uint64_t result = 0;
    for (size_t i = 0; i < count; i++)
        result = result << 1 | (bits >> (width - order[i]) & 1);
    return result;
}

static uint64_t undo_initial_order(uint64_t bits) {
    uint64_t result = 0;
    for (int i = 0; i < BLOCK_BITS; i++)
        result |= (bits >> (BLOCK_BITS - 1 - i) & 1) << (BLOCK_BITS - initial_order[i]);
    return result;
}

// Rotates each of two 28-bit halves.
static uint64_t rotate_halves(uint64_t halves) {
    const uint64_t lowest_bits = 1 << 28 | 1, all_bits = (UINT64_C(1) << 56) - 1;
    return (halves << 1 & all_bits & ~lowest_bits) | (halves >> 27 & lowest_bits);
}

static struct des schedule(uint64_t key) {
    struct des des = {{}};
    uint64_t halves = permute(key, BLOCK_BITS, key_order, sizeof key_order);
    for (int round = 0; round < ROUNDS; round++) {
        for (int shift = 0; shift < key_shifts[round]; shift++)
            halves = rotate_halves(halves);
        des.round_keys[round] = permute(halves, 56, round_key_order, sizeof round_key_order);
    }
    return des;
}

static uint32_t scramble(uint32_t half, uint64_t round_key, uint32_t swapped_bits) {
    uint64_t wrapped = (uint64_t)half << 33 | (uint64_t)half << 1 | half >> 31, expanded = 0;
    for (int box = 0; box < 8; box++)
        expanded = expanded << 6 | (wrapped >> (28 - 4 * box) & 0x3f);
    uint64_t swap = (expanded >> 24 ^ expanded) & swapped_bits;
    expanded ^= (swap << 24 | swap) ^ round_key;
    uint32_t result = 0;
    for (int box = 0; box < 8; box++) {
        int six = expanded >> (42 - 6 * box) & 0x3f;
        int row = (six >> 4 & 2) | (six & 1), column = six >> 1 & 0xf;
        result = result << 4 | (boxes[box][row] >> (60 - 4 * column) & 0xf);
    }
    return permute(result, 32, output_order, sizeof output_order);
}

static uint64_t run_des(const struct des *des, uint64_t block, int decrypts) {
    block = permute(block, BLOCK_BITS, initial_order, sizeof initial_order);
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t key = des->round_keys[decrypts ? ROUNDS - 1 - round : round];
        block = block << 32 | (block >> 32 ^ scramble(block, key, des->swapped_bits));
    }
    return undo_initial_order(block << 32 | block >> 32);
}

static uint64_t read_key(const char **password) {
    uint64_t key = 0;
    for (int i = 0; i < KEY_CHARACTERS; i++)
        key = key << 8 | (**password ? (uint8_t)(*(*password)++ << 1) : 0);
    return key;
}

// Copies some digits of a setting, least significant first, and returns their value. A digit that
// is missing or outside the alphabet counts as 0.
static uint32_t read_digits(const char **setting, int count, char **copy) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        char digit = *(*copy)++ = **setting ? *(*setting)++ : alphabet[0];
        const char *found = memchr(alphabet, digit, sizeof alphabet - 1);
        value |= (found ? found - alphabet : 0) << 6 * i;
    }
    return value;
}

// A setting that starts with an underscore gives a count and a longer salt, and uses the whole of
// the password. Darwin has none of the newer hashes.
char *darwin_crypt(const char *password, const char *setting) {
    static char hash[24];
    char *next = hash;
    uint64_t key = read_key(&password), block = 0;
    struct des des = schedule(key);
    uint32_t count = TRADITIONAL_COUNT;
    int salt_digits = 2;
    if (*setting == '_') {
        *next++ = *setting++;
        count = read_digits(&setting, salt_digits = 4, &next);
        for (; *password; des = schedule(key))
            key = run_des(&des, key, 0) ^ read_key(&password);
    }
    uint32_t salt = read_digits(&setting, salt_digits, &next);
    for (int bit = 0; bit < 24; bit++)
        des.swapped_bits |= (salt >> bit & 1) << (23 - bit);
    while (count--)
        block = run_des(&des, block, 0);
    for (int bits = 0; bits < BLOCK_BITS; bits += 6, block <<= 6)
        *next++ = alphabet[block >> (BLOCK_BITS - 6)];
    *next = '\0';
    return hash;
}

static struct des current_key;

// These two take a byte for each bit.
static uint64_t gather_bits(const char *bytes) {
    uint64_t bits = 0;
    for (int i = 0; i < BLOCK_BITS; i++)
        bits = bits << 1 | (bytes[i] & 1);
    return bits;
}

void darwin_setkey(const char *key) { current_key = schedule(gather_bits(key)); }

void darwin_encrypt(char *block, int decrypts) {
    uint64_t bits = run_des(&current_key, gather_bits(block), decrypts);
    for (int i = 0; i < BLOCK_BITS; i++)
        block[i] = bits >> (BLOCK_BITS - 1 - i) & 1;
}
