#include "macho/digest/blocks.h"

#include <endian.h>
#include <string.h>

enum { WORDS_PER_BLOCK = 16, LARGEST_BLOCK = 128 };

void digest_absorb(struct block_digest digest, const void *bytes, size_t size) {
    for (const uint8_t *next = bytes; size;) {
        size_t held = *digest.length & (digest.block_size - 1), room = digest.block_size - held;
        size_t taken = size < room ? size : room;
        if (taken < digest.block_size)
            memcpy(digest.block + held, next, taken);
        if (taken == room)
            digest.compress(digest.words, held ? digest.block : next);
        *digest.length += taken;
        next += taken;
        size -= taken;
    }
}

// Both of our processors are little-endian.
void digest_finish(struct block_digest digest, uint8_t *result, size_t size) {
    static const uint8_t padding[2 * LARGEST_BLOCK] = {0x80};
    size_t word_size = digest.block_size / WORDS_PER_BLOCK, length_size = 2 * word_size;
    uint64_t bits = digest.is_big_endian ? htobe64(*digest.length * 8) : *digest.length * 8;
    size_t zeros = -(*digest.length + 1 + length_size) & (digest.block_size - 1);
    digest_absorb(digest, padding, 1 + zeros + length_size - sizeof bits);
    digest_absorb(digest, &bits, sizeof bits);

    const uint8_t *words = digest.words;
    for (size_t i = 0; i < size; i++)
        result[i] = words[digest.is_big_endian ? i ^ (word_size - 1) : i];
}
