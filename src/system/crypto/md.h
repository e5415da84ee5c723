// MD2, MD4 and MD5, from RFCs 1319, 1320 and 1321.
#pragma once

#include "macho/digest/blocks.h"

enum { MD_SIZE = 16 };

struct md2 {
    uint8_t digest[MD_SIZE], checksum[MD_SIZE], block[MD_SIZE];
    digest_length length;
};

// For MD4 and MD5.
struct md {
    uint32_t words[4];
    digest_length length;
    uint8_t block[64];
};

void md2_start(struct md2 *state);
void md2_add(struct md2 *state, const void *bytes, size_t size);
void md2_finish(struct md2 *state, uint8_t result[MD_SIZE]);

void md_start(struct md *state);
void md4_add(struct md *state, const void *bytes, size_t size);
void md4_finish(struct md *state, uint8_t result[MD_SIZE]);
void md5_add(struct md *state, const void *bytes, size_t size);
void md5_finish(struct md *state, uint8_t result[MD_SIZE]);
