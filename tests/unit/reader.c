#include "unit.h"

TEST(reads_both_byte_orders) {
    struct reader reader = reader_at(before_guard(BYTES("\1\2\3\4\5\6\7")), 0);
    assert_int_equal(read_integer(&reader, 2), 0x0201);
    assert_int_equal(read_big_endian(&reader, 4), 0x03040506);
    assert_false(reader.overrun);
    assert_int_equal(read_integer(&reader, 2), 0);
    assert_true(reader.overrun);
    assert_int_equal(read_byte(&reader), 0);
}

TEST(ranges_do_not_wrap) {
    assert_true(range_fits(10, 0, 10));
    assert_false(range_fits(11, 0, 10));
    assert_false(range_fits(2, UINT64_MAX, 10));
    assert_false(reader_at(BYTES("ab"), 2).overrun);
    assert_true(reader_at(BYTES("ab"), UINT64_MAX).overrun);
}

TEST(any_uleb_is_read_whole_or_not_at_all) {
    srandom(1);
    for (int round = 0; round < 10000; round++) {
        uint64_t value = ((uint64_t)random() << 33 ^ random()) >> random() % 64;
        uint8_t text[10];
        size_t size = put_uleb(text, value, random() % 11) - text;
        struct reader reader = reader_at(before_guard((struct bytes){text, size}), 0);
        assert_int_equal(read_uleb(&reader), value);
        assert_true(reader.at == reader.end && !reader.overrun);
        reader = reader_at(before_guard((struct bytes){text, size - 1}), 0);
        assert_true(read_uleb(&reader) == 0 && reader.overrun);
    }
    struct reader endless = reader_at(BYTES("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\1"), 0);
    assert_true(read_uleb(&endless) == 0 && endless.overrun);
}

TEST(a_sleb_keeps_its_sign) {
    struct reader reader = reader_at(BYTES("\x3f"
                                           "\x40"
                                           "\xc0\0"
                                           "\x80\x7f"
                                           "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f"),
                                     0);
    const int64_t expected[] = {63, -64, 64, -128, INT64_MIN};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_int_equal(read_sleb(&reader), expected[i]);
    assert_true(read_sleb(&reader) == 0 && reader.overrun);
}

TEST(a_string_needs_its_nul) {
    struct reader reader = reader_at(before_guard(BYTES("one\0\0two")), 0);
    assert_string_equal(read_string(&reader), "one");
    assert_string_equal(read_string(&reader), "");
    assert_false(reader.overrun);
    assert_string_equal(read_string(&reader), "");
    assert_true(reader.overrun);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_both_byte_orders),
        cmocka_unit_test(ranges_do_not_wrap),
        cmocka_unit_test(any_uleb_is_read_whole_or_not_at_all),
        cmocka_unit_test(a_sleb_keeps_its_sign),
        cmocka_unit_test(a_string_needs_its_nul),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
