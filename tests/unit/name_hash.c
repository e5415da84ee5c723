#include "macho/name_hash.h"

#include "unit.h"

enum { LONGEST_NAME = 100 };

// By the definition, a byte at a time. The last reduction divides by 2^64, and 1 is then added.
static uint64_t plain_hash(const char *name, size_t length) {
    const uint64_t one_256th = (NAME_HASH_PRIME + 1) / 256;
    __uint128_t hash = 1;
    for (size_t i = 0; i < length + sizeof(uint64_t); i++)
        hash = (hash + (i < length ? (uint8_t)name[i] : 0)) * one_256th % NAME_HASH_PRIME;
    return (uint64_t)hash + 1;
}

// Names of nothing but 0xff come nearest to overflowing.
static void make_name(char *name, size_t length) {
    bool greatest = random() % 4 == 0;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(greatest ? 0xff : 1 + random() % 255);
    name[length] = '\0';
}

TEST(is_the_same_however_a_name_is_cut) {
    srandom(1);
    for (int round = 0; round < 20000; round++) {
        char name[LONGEST_NAME + 1];
        size_t length = random() % LONGEST_NAME, cut = random() % (length + 1);
        make_name(name, length);
        struct bytes text = before_guard((struct bytes){(const uint8_t *)name, length});
        assert_int_equal(hash_name((const char *)text.start, length), plain_hash(name, length));

        size_t size = length + 1 + random() % (LONGEST_NAME - length + 1);
        struct reader reader = reader_at(before_guard((struct bytes){(uint8_t *)name, size}), cut);
        struct partial_hash hash =
            read_hashed_string(&reader, hash_more(EMPTY_NAME_HASH, name, cut));
        assert_int_equal(finish_hash(hash), plain_hash(name, length));
        assert_int_equal(reader.end - reader.at, size - length - 1);
        assert_false(reader.overrun);
    }
}

TEST(a_string_with_no_end_overruns) {
    struct reader reader = reader_at(before_guard(BYTES("more than one piece of a name")), 0);
    read_hashed_string(&reader, EMPTY_NAME_HASH);
    assert_true(reader.overrun);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_the_same_however_a_name_is_cut),
        cmocka_unit_test(a_string_with_no_end_overruns),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
