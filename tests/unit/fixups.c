#include "macho/fixups.h"

#include "cache/reader.h"
#include "cache/writer.h"
#include "sample_image.h"
#include "unit.h"

#include <stdio.h>

#define OF(array) ((struct bytes){(const uint8_t *)(array), sizeof(array)})

static struct macho macho;
static struct macho_error error;

// What the visitor was told: "NAME/ORDINAL/FLAGS/ADDEND", "PLACE=#IMPORT+ADDEND" or "PLACE=TARGET".
// Places count from the start of the data.
static char told[1 << 16];
#define TELL(...) snprintf(told + strlen(told), sizeof told - strlen(told), __VA_ARGS__)

static bool on_import(struct macho_fixup_visitor *, const struct macho_import *import) {
    assert_int_equal(strlen(import->name), import->length);
    return TELL("%s/%d/%u/%ld ", import->name, import->ordinal, import->flags, import->addend);
}

static void on_bind(struct macho_fixup_visitor *, uint64_t place, size_t import, int64_t addend) {
    assert_in_range(place, DATA, LINKEDIT - 8);
    TELL("%lu=#%zu%+ld ", place - DATA, import, addend);
}

static void on_rebase(struct macho_fixup_visitor *, uint64_t place, uint64_t target) {
    assert_in_range(place, DATA, LINKEDIT - 8);
    TELL("%lu=%lx ", place - DATA, target);
}

static struct macho_fixup_visitor visitor = {on_import, on_bind, on_rebase};

static void start(enum macho_fixup_format format, struct bytes data) {
    fresh_sample();
    assert_true(parse_sample(&macho, &error));
    macho.fixup_format = format;
    memcpy(sample.bytes + DATA, data.start, data.size);
}

static bool visit() {
    told[0] = '\0';
    return macho_visit_fixups(&macho, &visitor, &error);
}

static void assert_told(const char *expected) {
    assert_true(visit());
    assert_string_equal(told, expected);
}

static void assert_refused(const char *words) {
    assert_false(visit());
    assert_says(&error, words);
}

TEST(runs_each_rebase_opcode) {
    start(FIXUPS_OPCODES, OF(((uint64_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})));
    set_table(&macho, MACHO_REBASES,
              BYTES("\x11\x21\0"
                    "\x52"
                    "\x41\x60\1"
                    "\x30\x08\x70\x08"
                    "\x80\2\x08"
                    "\0\x51"));
    assert_told("0=1 8=2 24=4 40=6 56=8 72=a ");
}

TEST(runs_each_bind_opcode) {
    start(FIXUPS_OPCODES, BYTES(""));
    set_table(&macho, MACHO_BINDS,
              BYTES("\x11\x40_a\0\x51\x71\0\x90"
                    "\x60\x7f\xa0\x08"
                    "\x3e\x41_b\0\xb1"
                    "\x20\1\x80\x08\xc0\2\x08"));
    set_table(&macho, MACHO_LAZY_BINDS,
              BYTES("\x71\0\x11\x40_c\0\x90\0"
                    "\x71\x08\x3f\x40_d\0\x90\0"));
    set_table(&macho, MACHO_WEAK_BINDS, BYTES("\x48_strong\0\x40_e\0\x71\x10\x90"));
    assert_told("_a/1/0/0 0=#0+0 8=#0-1 _b/-2/1/0 24=#1-1 _b/1/1/0 48=#2-1 64=#2-1 "
                "_c/1/2/0 0=#3+0 _d/-1/2/0 8=#4+0 _e/-3/4/0 16=#5+0 ");
}

TEST(refuses_bad_opcodes) {
    const struct {
        enum macho_table table;
        struct bytes opcodes;
        const char *words;
    } cases[] = {
        {MACHO_REBASES, BYTES("\x51"), "outside its segment"},
        {MACHO_REBASES, BYTES("\x21\xf9\x1f\x51"), "outside its segment"},
        {MACHO_REBASES, BYTES("\x22\0"), "non-writable segment '__LINKEDIT'"},
        {MACHO_REBASES, BYTES("\x23\0"), "in no segment"},
        {MACHO_REBASES, BYTES("\x12"), "not a pointer"},
        {MACHO_REBASES, BYTES("\x90"), "unknown rebase opcode"},
        {MACHO_REBASES, BYTES("\x21\0\x80\xff\xff\x7f\xf8\xff\xff\xff\xff\xff\xff\xff\xff\1"),
         "more fixups than pointers"},
        {MACHO_BINDS, BYTES("\x71\0\x90"), "names no symbol"},
        {MACHO_BINDS, BYTES("\x40_a"), "cut off"},
        {MACHO_BINDS, BYTES("\x3c\x40_a\0\x90"), "ordinal -4"},
        {MACHO_BINDS, BYTES("\x20\x81\x80\x80\x80\x10\x40_a\0\x90"), "out of range"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(FIXUPS_OPCODES, BYTES(""));
        set_table(&macho, cases[i].table, cases[i].opcodes);
        assert_refused(cases[i].words);
    }
}

static struct [[gnu::packed]] {
    uint32_t version, starts_offset, imports_offset, names_offset, import_count, import_format,
        names_format;
    uint32_t segment_count, segment_offsets[2], size;
    uint16_t page_size, pointer_format;
    uint8_t unused[12];
    uint16_t page_count, page_start;
    uint64_t import[2];
    char names[4];
} chained;

static void start_chained(uint16_t pointer_format, uint32_t import_format, uint64_t import,
                          uint64_t addend) {
    const uint64_t next = UINT64_C(2) << 51, bind = UINT64_C(1) << 63;
    start(FIXUPS_CHAINED,
          OF(((uint64_t[]){0, next | UINT64_C(0xab) << 36 | 0x20, bind | 5 << 24})));
    chained = (typeof(chained)){0,       28,
                                64,      80,
                                1,       import_format,
                                0,       2,
                                {0, 12}, 0,
                                PAGE,    pointer_format,
                                {},      1,
                                8,       {import, addend},
                                "-_a"};
    set_table(&macho, MACHO_CHAINED_FIXUPS, (struct bytes){(uint8_t *)&chained, sizeof chained});
}

TEST(reads_each_chained_format) {
    start_chained(2, 1, 1 << 9 | 1, 0);
    assert_told("_a/1/0/0 8=ab00000000000020 16=#0+5 ");
    start_chained(6, 2, UINT64_C(0xfffffff9) << 32 | 1 << 9 | 1 << 8 | 0xfe, 0);
    assert_told("_a/-2/1/-7 8=ab00000000010020 16=#0+5 ");
    start_chained(6, 3, UINT64_C(1) << 32 | 1 << 16 | 0xfffd, UINT64_C(1) << 32);
    assert_told("_a/-3/1/4294967296 8=ab00000000010020 16=#0+5 ");
}

TEST(refuses_bad_chains) {
    start_chained(1, 1, 1, 0);
    assert_refused("unsupported chained pointer format 1");
    start_chained(6, 4, 1, 0);
    assert_refused("unknown version or format");
    start_chained(6, 1, 4 << 9 | 1, 0);
    assert_refused("outside its table");
    start_chained(6, 1, 1, 0);
    sample.bytes[DATA + 16] = 1;
    assert_refused("names import #1, of 1");
    sample.bytes[DATA + 15] = 0x7f;
    assert_refused("outside its segment");
}

static void start_classic() {
    enum { POINTER = 3 << 25, EXTERNAL = 1 << 27 };
    start(FIXUPS_CLASSIC, OF(((uint64_t[]){0, 7, 0x30, 4})));
    sample.commands.section.flags = S_LAZY_SYMBOL_POINTERS;
    macho.section_types = 1 << S_LAZY_SYMBOL_POINTERS;
    set_table(&macho, MACHO_STRINGS, BYTES("_a\0"));
    set_table(&macho, MACHO_SYMBOLS, OF(((struct nlist[]){{0, N_EXT, 0, 1 << 8 | N_WEAK_REF}})));
    set_table(&macho, MACHO_LOCAL_RELOCATIONS, OF(((uint32_t[]){16, POINTER})));
    set_table(&macho, MACHO_EXTERNAL_RELOCATIONS, OF(((uint32_t[]){24, POINTER | EXTERNAL})));
    set_table(&macho, MACHO_INDIRECT_SYMBOLS, OF(((uint32_t[]){0, 0x80000000})));
}

TEST(reads_relocations_and_symbol_pointers) {
    start_classic();
    assert_told("16=30 _a/1/1/0 24=#0+4 _a/1/3/0 0=#1+0 8=7 ");
    sample.commands.section.reserved1 = 1;
    assert_refused("outruns the indirect symbol table");
    macho.tables[MACHO_SYMBOLS].size = 0;
    assert_refused("beyond the symbol table");
    set_table(&macho, MACHO_LOCAL_RELOCATIONS, OF(((uint32_t[]){16, 2 << 25})));
    assert_refused("not for a pointer");
}

// The visitor checks each place.
TEST(mangled_tables_reach_only_the_data) {
    srandom(1);
    for (int round = 0; round < 30000; round++) {
        if (round % 2)
            start_classic();
        else
            start_chained(6, 1 + round % 3, 1, 0);
        for (int table = 0; table < MACHO_TABLE_COUNT; table++)
            if (macho.tables[table].size)
                sample.bytes[macho.tables[table].offset + random() % macho.tables[table].size] =
                    random();
        sample.bytes[DATA + random() % 32] = random();
        assert_true(visit() || error.text[0]);
    }
}

TEST(a_cache_is_held_to_its_records) {
    start(FIXUPS_OPCODES, BYTES(""));
    struct fixup_list list = {&(struct macho_import){"_a", 2, 1}, &(struct cache_fixup){DATA, 0, 3},
                              1, 1};
    struct cache_writer writer;
    cache_writer_start(&writer, macho_x86_64, BASE);
    for (uint32_t i = 0; i < 2; i++) {
        cache_writer_add_image(&writer, &macho, "/self", (struct file_identity){1, 1 + i}, false);
        cache_writer_set_binding(&writer, i, &i, 1, &list, &list);
    }
    assert_true(cache_writer_finish(&writer, true, (uint8_t[16]){}));
    struct cache_header *header = (void *)writer.file.start;
    assert_true(cache_check_header(header, writer.file.size, CPU_TYPE_X86_64, &error));
    struct cache cache = cache_attach(header);
    struct cache_image *record = (void *)cache_image_of_file(&cache, (struct file_identity){1, 2});
    assert_true(cache_check_records(&cache, &error) &&
                cache_parse_image(&cache, record, &macho, &error));

    told[0] = '\0';
    assert_true(cache_visit_fixups(&cache, record, false, &macho, &visitor, &error));
    assert_string_equal(told, "_a/1/0/0 0=#0+3 ");
    record->data.size = record->span + PAGE;
    assert_false(cache_check_records(&cache, &error));
    record->data.size = 0;
    record->offset = cache.images[0].offset;
    assert_false(cache_check_records(&cache, &error));
    header->contents.cpu_type = CPU_TYPE_ARM64;
    assert_false(cache_check_header(header, writer.file.size, CPU_TYPE_X86_64, &error));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_each_rebase_opcode),
        cmocka_unit_test(runs_each_bind_opcode),
        cmocka_unit_test(refuses_bad_opcodes),
        cmocka_unit_test(reads_each_chained_format),
        cmocka_unit_test(refuses_bad_chains),
        cmocka_unit_test(reads_relocations_and_symbol_pointers),
        cmocka_unit_test(mangled_tables_reach_only_the_data),
        cmocka_unit_test(a_cache_is_held_to_its_records),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
