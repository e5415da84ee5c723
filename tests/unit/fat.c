#include "macho/file.h"
#include "unit.h"

enum { FILE_SIZE = 1 << 20, UNIT = 16384 };

static struct macho_file file;
static struct macho_error error;

static struct bytes fat_header(size_t word, const struct macho_slice *slices, size_t count) {
    static uint8_t header[MACHO_PREFIX_SIZE];
    uint8_t *at = put_big_endian(header, word == 8 ? FAT_MAGIC_64 : FAT_MAGIC, 4);
    at = put_big_endian(at, count, 4);
    for (size_t i = 0; i < count; i++) {
        at = put_big_endian(put_big_endian(at, slices[i].arch.type, 4), slices[i].arch.subtype, 4);
        at = put_big_endian(put_big_endian(at, slices[i].offset, word), slices[i].size, word);
        at = put_big_endian(at, 0, word);
    }
    return (struct bytes){header, at - header};
}

TEST(picks_the_best_slice_in_either_width) {
    const struct macho_slice slices[] = {{macho_x86_64h, UNIT, UNIT},
                                         {{CPU_TYPE_X86_64, 0x80000003}, 2 * UNIT, UNIT},
                                         {{CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64E}, 3 * UNIT, UNIT},
                                         {macho_arm64, 4 * UNIT, UNIT}};
    for (size_t word = 4; word <= 8; word += 4) {
        struct bytes header = fat_header(word, slices, COUNT(slices));
        assert_true(macho_read_file(before_guard(header), FILE_SIZE, &file, &error));
        assert_int_equal(macho_best_slice(&file, macho_x86_64h, &error)->offset, UNIT);
        assert_int_equal(macho_best_slice(&file, macho_x86_64, &error)->offset, 2 * UNIT);
        assert_int_equal(macho_best_slice(&file, macho_arm64, &error)->offset, 4 * UNIT);
        while (header.size--)
            assert_false(macho_read_file(before_guard(header), FILE_SIZE, &file, &error));
    }
}

TEST(refuses_each_bad_table) {
    const struct {
        struct macho_slice second;
        const char *words;
    } cases[] = {
        {{macho_x86_64, 2 * UNIT, UNIT}, "duplicate x86_64"},
        {{macho_arm64, 2 * UNIT - 1, UNIT}, "overlapping"},
        {{macho_arm64, 0, UNIT}, "overlaps the fat header"},
        {{macho_arm64, FILE_SIZE, 1}, "beyond its end"},
        {{macho_arm64, 2 * UNIT, UINT64_MAX}, "beyond its end"},
        {{macho_arm64, 2 * UNIT + 4096, UNIT}, "not page aligned"},
        {{{CPU_TYPE_I386, 3}, 2 * UNIT, UNIT}, "(have 'x86_64,i386', need 'arm64')"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const struct macho_slice slices[] = {{macho_x86_64, UNIT, UNIT}, cases[i].second};
        assert_false(macho_read_file(fat_header(8, slices, 2), FILE_SIZE, &file, &error) &&
                     macho_best_slice(&file, macho_arm64, &error));
        assert_says(&error, cases[i].words);
    }
}

TEST(tells_the_most_slices_from_a_java_class) {
    struct macho_slice slices[MACHO_MAX_SLICES + 1];
    for (uint32_t i = 0; i < COUNT(slices); i++)
        slices[i] = (struct macho_slice){{CPU_TYPE_ARM64_32, i}, (i + 1) * UNIT, UNIT};
    assert_true(macho_read_file(fat_header(4, slices, MACHO_MAX_SLICES), FILE_SIZE, &file, &error));
    assert_null(macho_best_slice(&file, macho_arm64, &error));
    assert_false(macho_has_magic(fat_header(4, slices, COUNT(slices))));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picks_the_best_slice_in_either_width),
        cmocka_unit_test(refuses_each_bad_table),
        cmocka_unit_test(tells_the_most_slices_from_a_java_class),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
