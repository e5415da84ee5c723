#include "loader/support/json.h"

#include "unit.h"

static void assert_written(const char *text, const char *expected) {
    char written[128] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    json_write_string(
        out,
        (const char *)before_guard((struct bytes){(const uint8_t *)text, strlen(text) + 1}).start);
    fclose(out);
    assert_string_equal(written, expected);
}

TEST(escapes_what_json_forbids) {
    assert_written("", "\"\"");
    assert_written("a\"\\\n\x7f", "\"a\\\"\\\\\\u000a\\u007f\"");
}

TEST(keeps_the_first_and_last_sequence_of_each_length) {
    assert_written("\xc2\x80\xdf\xbf", "\"\xc2\x80\xdf\xbf\"");
    assert_written("\xe0\xa0\x80\xef\xbf\xbf", "\"\xe0\xa0\x80\xef\xbf\xbf\"");
    assert_written("\xf0\x90\x80\x80\xf4\x8f\xbf\xbf", "\"\xf0\x90\x80\x80\xf4\x8f\xbf\xbf\"");
}

TEST(replaces_each_byte_that_is_not_utf8) {
    assert_written("\xc0\x80", "\"\\ufffd\\ufffd\"");                       // overlong
    assert_written("\xed\xa0\x80", "\"\\ufffd\\ufffd\\ufffd\"");            // a surrogate
    assert_written("\xf4\x90\x80\x80", "\"\\ufffd\\ufffd\\ufffd\\ufffd\""); // past U+10FFFF
    assert_written("\xf0\x90", "\"\\ufffd\\ufffd\"");                       // cut off
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes_what_json_forbids),
        cmocka_unit_test(keeps_the_first_and_last_sequence_of_each_length),
        cmocka_unit_test(replaces_each_byte_that_is_not_utf8),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
