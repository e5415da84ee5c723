// src/macho by itself: fat tables, load commands, policy, fixups, exports, symbols, unwind info and
// signatures. The image is laid out on the heap, with all that a parser may not read poisoned.
#include "input.h"
#include "macho/commands.h"
#include "macho/exports.h"
#include "macho/file.h"
#include "macho/fixups.h"
#include "macho/signature.h"
#include "macho/symbols.h"
#include "macho/unwind_info.h"

#include <sanitizer/asan_interface.h>

enum { LARGEST_SPAN = 1 << 20, MOST_LOOKUPS = 64 };

static struct macho_error error;
static char scratch[MACHO_MAX_EXPORT_NAME];

struct checker {
    struct macho_fixup_visitor visitor;
    const struct macho *macho;
    size_t import_count, export_count;
};

static bool check_import(struct macho_fixup_visitor *self, const struct macho_import *import) {
    struct checker *checker = (struct checker *)self;
    REQUIRE(strlen(import->name) == import->length);
    REQUIRE(import->ordinal >= ORDINAL_WEAK_DEFINITION &&
            import->ordinal <= (int)checker->macho->library_count);
    if (++checker->import_count < MOST_LOOKUPS)
        macho_find_export(checker->macho, import->name, import->length, &(struct macho_export){});
    return true;
}

static void check_rebase(struct macho_fixup_visitor *self, uint64_t place, uint64_t target) {
    const struct macho *macho = ((struct checker *)self)->macho;
    uint64_t address = macho->preferred_address + place;
    const struct segment_command *segment = macho_segment_containing(macho, address);
    REQUIRE(segment && segment->initprot & VM_PROT_WRITE);
    REQUIRE(range_fits(address - segment->vmaddr, sizeof target, segment->filesize));
    REQUIRE(place >= sizeof *macho->header + macho->header->sizeofcmds);
    memcpy(macho_at(macho, address), &target, sizeof target);
}

static void check_adjacent(struct macho_fixup_visitor *self, uint64_t place, uint64_t count) {
    for (; count; count--, place += sizeof place)
        check_rebase(self, place, 0);
}

static void check_bind(struct macho_fixup_visitor *self, uint64_t place, size_t import,
                       int64_t addend) {
    REQUIRE(import < ((struct checker *)self)->import_count);
    check_rebase(self, place, (uint64_t)addend);
}

static bool check_export(void *context, const char *name, size_t length,
                         const struct macho_export *entry) {
    struct checker *checker = context;
    REQUIRE(strlen(name) == length);
    if (entry->other_name)
        touch(entry->other_name, strlen(entry->other_name));
    if (++checker->export_count < MOST_LOOKUPS)
        macho_find_export(checker->macho, name, length, &(struct macho_export){});
    return true;
}

static bool check_hashes(void *, const struct hashed_export *exports, size_t count) {
    REQUIRE(count <= MOST_HASHED_EXPORTS);
    for (size_t i = 0; i < count; i++)
        REQUIRE(exports[i].hash);
    return true;
}

static void read_symbols(const struct macho *macho) {
    for (size_t i = 0; i < macho_symbol_count(macho) && i < MOST_LOOKUPS; i++) {
        const struct nlist *nearest = macho_nearest_symbol(macho, macho_symbols(macho)[i].n_value);
        const char *name = nearest ? macho_symbol_name(macho, nearest) : "";
        touch(name, strlen(name));
    }
}

static void read_unwind_info(const struct macho *macho) {
    const struct section *section = macho_section_named(macho->header, "__TEXT", "__unwind_info");
    const struct section *code = macho_section_named(macho->header, "__TEXT", "__text");
    if (!section || !code ||
        !range_fits(section->addr - macho->preferred_address, section->size, macho->span))
        return;
    struct bytes copy = isolate((struct bytes){macho_at(macho, section->addr), section->size});
    for (uint64_t step = 0; step <= MOST_LOOKUPS; step++) {
        uint32_t offset = code->addr - macho->preferred_address + code->size / MOST_LOOKUPS * step;
        unwind_info_find(copy, offset, &(struct unwind_entry){});
    }
    free((void *)copy.start);
}

static void read_signature(const struct macho *macho) {
    struct bytes copy = isolate(macho_table(macho, MACHO_SIGNATURE));
    signature_flags(copy);
    signature_grants(copy, "granted");
    free((void *)copy.start);
}

static void poison_all_but_data_and_tables(const struct macho *macho, const struct macho *in_file) {
    ASAN_POISON_MEMORY_REGION(macho->header, macho->span);
    FOR_EACH_SEGMENT (segment, in_file)
        if (segment_is_mapped(segment) && segment->initprot &&
            (segment->vmaddr != macho->linkedit_address ||
             segment->vmaddr == macho->preferred_address))
            ASAN_UNPOISON_MEMORY_REGION(macho_at(macho, segment->vmaddr), segment->filesize);
    for (int table = 0; table < MACHO_TABLE_COUNT; table++)
        ASAN_UNPOISON_MEMORY_REGION(macho_table(macho, table).start, macho->tables[table].size);
}

static void read_image(const struct macho *in_file, struct bytes slice) {
    struct macho macho = *in_file;
    uint8_t *memory = calloc(macho.span, 1);
    macho_attach(&macho, memory);
    FOR_EACH_SEGMENT (segment, in_file)
        if (segment_is_mapped(segment) && segment->filesize)
            memcpy(macho_at(&macho, segment->vmaddr), slice.start + segment->fileoff,
                   segment->filesize);
    read_unwind_info(&macho);
    poison_all_but_data_and_tables(&macho, in_file);

    struct checker checker = {{check_import, check_bind, check_rebase, nullptr, check_adjacent},
                              &macho};
    REQUIRE(macho_visit_fixups(&macho, &checker.visitor, &error) || error.text[0]);
    bool named = macho_visit_exports(&macho, scratch, check_export, &checker, &error);
    REQUIRE(named || error.text[0]);
    // Only the limits on names' lengths are not the same for both walks.
    REQUIRE(!trie_visit_hashes(macho_table(&macho, MACHO_EXPORTS), check_hashes, nullptr) ||
            named || strstr(error.text, "name"));
    read_symbols(&macho);
    read_signature(&macho);
    ASAN_UNPOISON_MEMORY_REGION(memory, macho.span);
    free(memory);
}

static void read_slice(struct bytes slice) {
    size_t needed = macho_commands_size(slice);
    struct bytes commands =
        isolate((struct bytes){slice.start, needed < slice.size ? needed : slice.size});
    struct macho macho;
    if (macho_parse(commands, slice.size, &macho, &error)) {
        REQUIRE(macho_check_policy(&macho, &error) || error.text[0]);
        if (macho.span <= LARGEST_SPAN &&
            macho_segment_containing(&macho, macho.preferred_address)->fileoff == 0)
            read_image(&macho, slice);
    }
    free((void *)commands.start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes bytes = unpack_input(data, size);
    struct macho_file file;
    if (identify_input(bytes, &file)) {
        const struct macho_arch processors[] = {macho_x86_64h, macho_arm64};
        for (size_t i = 0; i < sizeof processors / sizeof *processors; i++) {
            const struct macho_slice *slice = macho_best_slice(&file, processors[i], &error);
            if (slice)
                read_slice((struct bytes){bytes.start + slice->offset, slice->size});
        }
    }
    free((void *)bytes.start);
    return 0;
}
