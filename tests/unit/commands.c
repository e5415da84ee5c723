#include "macho/commands.h"

#include "macho/symbols.h"
#include "sample_image.h"
#include "unit.h"

#define AT(field) offsetof(struct sample, field)

static struct macho macho;
static struct macho_error error;

TEST(gathers_what_the_commands_say) {
    fresh_sample();
    assert_true(parse_sample(&macho, &error) && macho_check_policy(&macho, &error));
    assert_int_equal(macho.preferred_address, BASE);
    assert_int_equal(macho.span, 3 * PAGE);
    assert_int_equal(macho.writable_bytes, PAGE);
    assert_int_equal(macho.library_count, 1);
    assert_string_equal(macho_string(&macho, macho.install_name), "self");
    assert_ptr_equal(macho_section_named(macho.header, "__DA*", "__data"),
                     &sample.commands.section);
    assert_ptr_equal(macho_segment_containing(&macho, BASE + LINKEDIT - 1), &sample.commands.data);
    assert_null(macho_segment_containing(&macho, BASE + 3 * PAGE));
}

TEST(names_each_kind_of_damage) {
    static const struct {
        uint32_t at, value;
        const char *words;
    } damages[] = {
        {AT(header.filetype), MH_OBJECT, "unloadable"},
        {AT(header.ncmds), 8, "do not fill"},
        {AT(header.ncmds), 10, "#9 extends beyond"},
        {AT(header.sizeofcmds), 3 * PAGE, "ends within its load commands"},
        {AT(uuid.cmdsize), 0, "bad size"},
        {AT(uuid.cmdsize), 28, "LC_UUID has the wrong size"},
        {AT(build.ntools), 1 << 29, "LC_BUILD_VERSION has the wrong size"},
        {AT(data.nsects), 1 << 28 | 1, "wrong size for its"},
        {AT(library.name_offset), 8, "string in LC_LOAD_DYLIB"},
        {AT(library.name_offset), 32, "string in LC_LOAD_DYLIB"},
        {AT(library.cmd), LC_ID_DYLIB, "more than one LC_ID_DYLIB"},
        {AT(text.filesize), 64, "not within the first segment"},
        {AT(text.initprot), VM_PROT_EXECUTE, "not readable"},
        {AT(data.initprot), 8, "invalid permission"},
        {AT(data.vmsize), 16, "filesize above vmsize"},
        {AT(data.fileoff), 0, "overlaps segment"},
        {AT(data.fileoff), PAGE + 8, "not page aligned"},
        {AT(linkedit.filesize), PAGE + 1, "beyond the end of the file"},
        {AT(linkedit.vmaddr), BASE, "overlaps segment"},
        {AT(section.size), PAGE + 1, "outside its segment"},
        {AT(section.flags), S_THREAD_LOCAL_VARIABLES, "whole number of entries"},
        {AT(symtab.nsyms), 1, "symbol table would lie outside"},
        {AT(symtab.nsyms), UINT32_MAX, "larger than 4 GiB"},
        {AT(dysymtab.nextdefsym), 1, "beyond the symbol table"},
        {AT(header.filetype), MH_BUNDLE, "non-MH_DYLIB"},
        {AT(uuid.cmd), 0x77, "missing LC_UUID"},
        {AT(library.cmd), 0x77, "missing LC_LOAD_DYLIB"},
    };
    for (size_t i = 0; i < COUNT(damages); i++) {
        fresh_sample();
        memcpy(sample.bytes + damages[i].at, &damages[i].value, sizeof damages[i].value);
        assert_false(parse_sample(&macho, &error) && macho_check_policy(&macho, &error));
        assert_says(&error, damages[i].words);
    }
}

// The loader shifts by a platform's number.
TEST(a_platform_without_a_bit_is_unknown) {
    fresh_sample()->build.platform = 146;
    assert_true(parse_sample(&macho, &error));
    assert_true(macho.platform.id == 0 && macho.platforms == 1);
}

TEST(a_symbol_name_ends_within_its_table) {
    fresh_sample();
    assert_true(parse_sample(&macho, &error));
    set_table(&macho, MACHO_STRINGS, BYTES("one\0two"));
    const char *names[] = {"one", "ne", "e", "", "", "", "", "", ""};
    for (uint32_t offset = 0; offset < COUNT(names); offset++)
        assert_string_equal(macho_symbol_name(&macho, &(struct nlist){offset}), names[offset]);
}

TEST(stays_within_mangled_commands) {
    srandom(1);
    for (int round = 0; round < 100000; round++) {
        fresh_sample();
        for (int changes = 1 + random() % 3; changes; changes--)
            sample.bytes[random() % sizeof(struct sample)] = random() % 2 ? random() : random() % 4;
        size_t size = round % 8 ? sizeof(struct sample) : random() % sizeof(struct sample) & -8;
        struct bytes copy = before_guard((struct bytes){sample.bytes, size});
        if (!macho_parse(copy, sizeof sample, &macho, &error) ||
            !macho_check_policy(&macho, &error))
            continue;
        FOR_EACH_SEGMENT (segment, &macho)
            if (segment_is_mapped(segment))
                assert_true(range_fits(segment->vmaddr - macho.preferred_address, segment->vmsize,
                                       macho.span));
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gathers_what_the_commands_say),
        cmocka_unit_test(names_each_kind_of_damage),
        cmocka_unit_test(a_platform_without_a_bit_is_unknown),
        cmocka_unit_test(a_symbol_name_ends_within_its_table),
        cmocka_unit_test(stays_within_mangled_commands),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
