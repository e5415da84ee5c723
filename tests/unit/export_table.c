#include "loader/export_table.h"

#include "unit.h"

static struct export_table *table_for(uint32_t count) {
    return export_table_start(malloc(export_table_size(count)), count, (uint64_t)random());
}

TEST(finds_what_was_added_and_nothing_else) {
    srandom(1);
    for (uint32_t count = 0; count < 200; count++) {
        struct export_table *table = table_for(count);
        for (uint32_t i = 1; i <= count; i++)
            assert_true(export_table_add(table, &(struct hashed_export){i, 3 * i, i % 2}, 1));
        assert_false(export_table_add(table, &(struct hashed_export){count + 1}, 1));
        for (uint32_t i = 1; i <= count; i++) {
            const struct hashed_export *found = export_table_find(table, i);
            assert_true(found && found->offset == 3 * i && found->is_weak == i % 2);
            assert_null(export_table_find(table, count + i));
        }
        free(table);
    }
}

TEST(two_exports_with_one_hash_are_left_to_the_trie) {
    struct export_table *table = table_for(2);
    assert_true(export_table_add(table, (struct hashed_export[]){{7, 16}, {7, 32}}, 2));
    assert_int_equal(export_table_find(table, 7)->offset, EXPORT_NOT_PLAIN);
    free(table);
}

TEST(a_stored_table_must_be_whole_and_not_full) {
    struct export_table *table = table_for(1);
    struct bytes bytes = {(const uint8_t *)table, export_table_size(1)};
    assert_ptr_equal(export_table_check(bytes), table);
    assert_null(export_table_check((struct bytes){bytes.start, bytes.size - 1}));
    for (uint32_t i = 0; i < table->capacity; i++)
        table->slots[i].hash = i + 1;
    assert_null(export_table_check(bytes));
    free(table);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_was_added_and_nothing_else),
        cmocka_unit_test(two_exports_with_one_hash_are_left_to_the_trie),
        cmocka_unit_test(a_stored_table_must_be_whole_and_not_full),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
