#include "macho/unwind_info.h"

#include "unit.h"

#define HALVES(low, high) ((low) | (high) << 16)
#define AT(word) (4 * (word))

enum {
    PLAIN = 0x01000001,
    OTHER = 0x02010000,
    CATCHES = 0x01000000 | UNWIND_HAS_LSDA | 0x20000000, // the second personality
};

// Where each table starts, in words.
enum { COMMON = 7, PERSONALITIES = 8, INDEX = 10, LSDAS = 19, REGULAR = 23, COMPRESSED = 29 };

// clang-format off
static const uint32_t words[] = {
    1, AT(COMMON), 1, AT(PERSONALITIES), 2, AT(INDEX), 3,
    [COMMON] = PLAIN,
    [PERSONALITIES] = 0x8000, 0x8008,
    [INDEX] = 0x1000, AT(REGULAR), AT(LSDAS),
              0x2000, AT(COMPRESSED), AT(LSDAS + 2),
              0x3000, 0, AT(LSDAS + 4),
    [LSDAS] = 0x1800, 0x7000,
              0x2100, 0x7040,
    [REGULAR] = 2, HALVES(8, 2),
                0x1000, OTHER,
                0x1800, CATCHES,
    [COMPRESSED] = 3, HALVES(12, 3), HALVES(24, 2),
                   0x000, 1 << 24 | 0x100, 2 << 24 | 0x800,
                   CATCHES, 0,
};
// clang-format on

static const struct bytes section = {(const uint8_t *)words, sizeof words};

TEST(finds_each_entry_from_its_first_byte_to_its_last) {
    static const struct unwind_entry expected[] = {
        {0x1000, 0x1800, OTHER}, {0x1800, 0x2000, CATCHES, 0x7000, 0x8008},
        {0x2000, 0x2100, PLAIN}, {0x2100, 0x2800, CATCHES, 0x7040, 0x8008},
        {0x2800, 0x3000, 0},
    };
    for (size_t i = 0; i < COUNT(expected); i++) {
        struct unwind_entry entry;
        assert_true(unwind_info_find(section, expected[i].start, &entry));
        assert_memory_equal(&entry, &expected[i], sizeof entry);
        assert_true(unwind_info_find(section, expected[i].end - 1, &entry));
        assert_memory_equal(&entry, &expected[i], sizeof entry);
    }
}

TEST(finds_nothing_outside_the_code) {
    struct unwind_entry entry;
    assert_false(unwind_info_find(section, 0xfff, &entry));
    assert_false(unwind_info_find(section, 0x3000, &entry));
    assert_false(unwind_info_find((struct bytes){}, 0x1000, &entry));
}

TEST(rejects_each_kind_of_damage) {
    static const struct {
        uint32_t word, value;
    } damages[] = {
        {0, 2},                            // an unknown version
        {4, 1},                            // too few personalities
        {6, UINT32_MAX},                   // an index beyond the section
        {INDEX + 4, sizeof words},         // a page beyond the section
        {COMPRESSED, 4},                   // an unknown kind of page
        {COMPRESSED + 4, 3 << 24 | 0x100}, // an encoding that is in neither table
        {LSDAS + 2, 0x2000},               // no LSDA where one is promised
    };
    for (size_t i = 0; i < COUNT(damages); i++) {
        uint32_t copy[COUNT(words)];
        memcpy(copy, words, sizeof words);
        copy[damages[i].word] = damages[i].value;
        struct unwind_entry entry;
        assert_false(
            unwind_info_find((struct bytes){(uint8_t *)copy, sizeof copy}, 0x2100, &entry));
    }
}

TEST(stays_within_a_mangled_section) {
    srandom(1);
    for (int round = 0; round < 200000; round++) {
        size_t size = round % 2 ? sizeof words : 1 + random() % sizeof words;
        uint8_t *copy = (uint8_t *)before_guard((struct bytes){section.start, size}).start;
        for (int changes = random() % 4; changes > 0; changes--)
            copy[random() % size] = random();
        uint32_t offset = random() % 0x3100;
        struct unwind_entry entry;
        if (unwind_info_find((struct bytes){copy, size}, offset, &entry))
            assert_true(entry.start <= offset);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_entry_from_its_first_byte_to_its_last),
        cmocka_unit_test(finds_nothing_outside_the_code),
        cmocka_unit_test(rejects_each_kind_of_damage),
        cmocka_unit_test(stays_within_a_mangled_section),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
