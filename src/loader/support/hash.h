// Keys for hash tables. They differ from run to run, so that no file can be made to crowd one spot
// of a table. What has to last takes macho/name_hash.h.
#pragma once

#include "macho/reader.h"

static inline uint64_t hash_mix(uint64_t a, uint64_t b) {
    __uint128_t product =
        (__uint128_t)(a ^ UINT64_C(0x243f6a8885a308d3)) * (b ^ UINT64_C(0x9e3779b97f4a7c15));
    return (uint64_t)product ^ (uint64_t)(product >> 64) ^ a ^ b;
}

static inline uint64_t hash_salt() {
    extern const char __ehdr_start[];
    return (uintptr_t)__ehdr_start;
}

static inline uint64_t hash_number(uint64_t number) { return hash_mix(number, hash_salt()); }

// The last words overlap those before them, which spares a loop over the odd bytes.
static inline uint64_t hash_bytes(const void *bytes, size_t size) {
    const uint8_t *at = bytes, *end = at + size;
    uint64_t hash = hash_number(size), first = 0, second = 0;
    for (; end - at > 16; at += 16)
        hash = hash_mix(word_at(at) ^ hash_salt(), word_at(at + 8) ^ hash);
    if (size >= 8) {
        first = word_at(size >= 16 ? end - 16 : at);
        second = word_at(end - 8);
    } else {
        while (at < end)
            first = first << 8 | *at++;
    }
    return hash_number(hash_mix(first ^ hash_salt(), second ^ hash));
}

static inline uint64_t hash_string(const char *string) {
    return hash_bytes(string, strlen(string));
}
