#include "macho/name_hash.h"

#define TIMES(a, b) ((uint64_t)((__uint128_t)(a) * (b) % NAME_HASH_PRIME))
#define SQUARE(a) TIMES(a, a)
constexpr uint64_t ONE_256TH = (NAME_HASH_PRIME + 1) / 256;
#define FACTOR(length) \
    TIMES(TIMES((length) & 1 ? ONE_256TH : 1, (length) & 2 ? SQUARE(ONE_256TH) : 1), \
          TIMES((length) & 4 ? SQUARE(SQUARE(ONE_256TH)) : 1, \
                (length) & 8 ? SQUARE(SQUARE(SQUARE(ONE_256TH))) : 1))
#define MASK(length) (((__uint128_t)1 << 8 * (length)) - 1)
#define STEP(length) \
    {(uint64_t)MASK(length), (uint64_t)(MASK(length) >> 64), FACTOR(length), \
     TIMES(FACTOR(length), (__uint128_t)1 << 64)}

const struct hash_step hash_steps[] = {
    STEP(0), STEP(1), STEP(2),  STEP(3),  STEP(4),  STEP(5),  STEP(6),  STEP(7),
    STEP(8), STEP(9), STEP(10), STEP(11), STEP(12), STEP(13), STEP(14), STEP(15),
};

struct partial_hash hash_last_string(struct partial_hash hash, struct reader *reader) {
    const char *text = read_string(reader);
    return hash_more(hash, text, strlen(text));
}
