#include "loader/support/table.h"

#include "unit.h"

enum { ITEMS = 200 };

static size_t times_held(const struct table *table, uint64_t hash, const void *value) {
    size_t count = 0;
    FOR_EACH_MATCH (entry, table, hash)
        count += entry->value == value;
    return count;
}

// The hashes are few, and crowd around the end of the table, so that runs of entries wrap.
TEST(holds_what_was_added_and_not_removed) {
    srandom(1);
    struct table table = {};
    struct {
        uint64_t hash;
        bool held;
    } items[ITEMS];
    for (size_t i = 0; i < ITEMS; i++) {
        items[i].hash = (uint64_t)(random() % 64 - 48);
        items[i].held = false;
    }
    for (int round = 0; round < 2000; round++) {
        size_t changed = random() % ITEMS, held = 0;
        if ((items[changed].held ^= true))
            assert_true(table_add(&table, items[changed].hash, &items[changed]));
        else
            table_remove(&table, items[changed].hash, &items[changed]);
        table_remove(&table, items[changed].hash, &table);
        for (size_t i = 0; i < ITEMS; held += items[i++].held)
            assert_int_equal(times_held(&table, items[i].hash, &items[i]), items[i].held);
        assert_int_equal(table.count, held);
    }
    table_clear(&table);
    assert_null(table_find(&table, 0, nullptr));
}

TEST(a_hash_depends_on_each_bit_and_on_the_length) {
    static const uint8_t zeros[80];
    for (size_t size = 1; size <= sizeof zeros; size++) {
        uint8_t *bytes = (uint8_t *)before_guard((struct bytes){zeros, size}).start;
        uint64_t plain = hash_bytes(bytes, size);
        assert_int_not_equal(plain, hash_bytes(bytes, size - 1));
        for (size_t bit = 0; bit < 8 * size; bit++) {
            bytes[bit / 8] = 1 << bit % 8;
            assert_int_not_equal(plain, hash_bytes(bytes, size));
            bytes[bit / 8] = 0;
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_what_was_added_and_not_removed),
        cmocka_unit_test(a_hash_depends_on_each_bit_and_on_the_length),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
