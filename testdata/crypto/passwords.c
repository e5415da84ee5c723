// The hashes come from libxcrypt.
#include "check.h"

#include <unistd.h>

static void spread_bits(char *bytes, unsigned long bits) {
    for (int i = 0; i < 64; i++)
        bytes[i] = bits >> (63 - i) & 1;
}

int main() {
    CHECK_STRING(crypt("", ".."), "..X8NBuQ4l6uQ");
    CHECK_STRING(crypt("password and more", "zQ"), "zQ8gh3fOXdNRM");
    CHECK_STRING(crypt("a rather long password", "_J9..sAlt"), "_J9..sAltmimFjerBumQ");

    char key[64], block[64], expected[64];
    spread_bits(key, 0x133457799bbcdff1);
    spread_bits(block, 0x0123456789abcdef);
    setkey(key);
    encrypt(block, 0);
    spread_bits(expected, 0x85e813540f0ab405);
    CHECK(memcmp(block, expected, 64) == 0);
    encrypt(block, 1);
    spread_bits(expected, 0x0123456789abcdef);
    CHECK(memcmp(block, expected, 64) == 0);
}
