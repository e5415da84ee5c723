// uuid/uuid.h, after RFC 4122.
#include "system/stdlib/entropy.h"

#include <ctype.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { UUID_SIZE = 16, VERSION_BYTE = 6, VARIANT_BYTE = 8, NODE_BYTE = 10 };

static const char text_shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

void darwin_uuid_clear(uint8_t *uuid) { memset(uuid, 0, UUID_SIZE); }
void darwin_uuid_copy(uint8_t *to, const uint8_t *from) { memmove(to, from, UUID_SIZE); }

int darwin_uuid_compare(const uint8_t *left, const uint8_t *right) {
    return memcmp(left, right, UUID_SIZE);
}

int darwin_uuid_is_null(const uint8_t *uuid) {
    return darwin_uuid_compare(uuid, (uint8_t[UUID_SIZE]){}) == 0;
}

static void set_version(uint8_t *uuid, int version) {
    uuid[VERSION_BYTE] = (uuid[VERSION_BYTE] & 0x0f) | version << 4;
    uuid[VARIANT_BYTE] = (uuid[VARIANT_BYTE] & 0x3f) | 0x80;
}

void darwin_uuid_generate_random(uint8_t *uuid) {
    darwin_arc4random_buf(uuid, UUID_SIZE);
    set_version(uuid, 4);
}

// The node is random, with the bit that no network card's address has.
void darwin_uuid_generate_time(uint8_t *uuid) {
    const uint64_t ticks_from_1582_to_1970 = 0x01b21dd213814000;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t ticks = now.tv_sec * 10000000 + now.tv_nsec / 100 + ticks_from_1582_to_1970;
    uint64_t low_middle_high = htobe64(ticks << 32 | (ticks >> 16 & 0xffff0000) | ticks >> 48);
    darwin_arc4random_buf(uuid, UUID_SIZE);
    memcpy(uuid, &low_middle_high, sizeof low_middle_high);
    uuid[NODE_BYTE] |= 1;
    set_version(uuid, 1);
}

int darwin_uuid_parse(const char *text, uint8_t *uuid) {
    for (size_t i = 0; i < sizeof text_shape; i++)
        if (text_shape[i] == 'x' ? !isxdigit((unsigned char)text[i]) : text[i] != text_shape[i])
            return -1;
    for (int i = 0; i < UUID_SIZE; i++, text += 2) {
        text += *text == '-';
        uuid[i] = strtol((char[]){text[0], text[1], '\0'}, nullptr, 16);
    }
    return 0;
}

static void unparse(const uint8_t *uuid, char *text, const char *digits) {
    strcpy(text, text_shape);
    for (int i = 0; i < UUID_SIZE; i++) {
        text += *text == '-';
        *text++ = digits[uuid[i] >> 4];
        *text++ = digits[uuid[i] & 0xf];
    }
}

void darwin_uuid_unparse_upper(const uint8_t *uuid, char *text) {
    unparse(uuid, text, "0123456789ABCDEF");
}

void darwin_uuid_unparse_lower(const uint8_t *uuid, char *text) {
    unparse(uuid, text, "0123456789abcdef");
}
