#include "loader/support/paths.h"

#include "unit.h"

TEST(an_empty_element_is_an_element) {
    const char *expected[] = {"", "a", "", "bc", ""};
    size_t count = 0;
    FOR_EACH_ITEM (item, ":a::bc:") {
        assert_int_equal(item.length, strlen(expected[count]));
        assert_memory_equal(item.text, expected[count++], item.length);
    }
    assert_int_equal(count, COUNT(expected));
    assert_false(next_item(nullptr, &(struct piece){}));
}

TEST(joins_up_to_the_longest_path) {
    char path[PATH_MAX], name[PATH_MAX] = "";
    assert_true(path_join(path, whole("/a/"), "/", "b"));
    assert_true(path_join(path, path_directory(path), "/", "c"));
    assert_string_equal(path, "/a/c");
    memset(name, 'x', PATH_MAX - 3);
    assert_true(path_join(path, whole("a"), "/", name));
    assert_false(path_join(path, whole("ab"), "/", name));
}

TEST(simplifies_without_passing_the_root) {
    const char *cases[][2] = {
        {"/", "/"},     {"//a//b/", "/a/b"},  {"/a/./b/../c", "/a/c"},       {"/../..", "/"},
        {"/a/..", "/"}, {"/a/../../b", "/b"}, {"/.../..a/.b", "/.../..a/.b"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *path = (char *)before_guard(
                         (struct bytes){(const uint8_t *)cases[i][0], strlen(cases[i][0]) + 1})
                         .start;
        path_simplify(path);
        assert_string_equal(path, cases[i][1]);
    }
}

TEST(a_framework_is_named_like_its_leaf) {
    assert_string_equal(path_framework_part("/A.framework/B.framework/Versions/1/B"),
                        "B.framework/Versions/1/B");
    assert_string_equal(path_framework_part("A.framework/A"), "A.framework/A");
    assert_null(path_framework_part("/A.framework/AB"));
    assert_null(path_framework_part("/A.framework/B.framework/A"));
    assert_null(path_framework_part("/A.framework"));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_element_is_an_element),
        cmocka_unit_test(joins_up_to_the_longest_path),
        cmocka_unit_test(simplifies_without_passing_the_root),
        cmocka_unit_test(a_framework_is_named_like_its_leaf),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
