// Each rebase and bind, and what they cost in dirtied pages.
#include "macho/commands.h"
#include "tools/info/document.h"
#include "tools/info/text.h"
#include "tools/info/views/views.h"

// Of the fixups from `first` to `last`, inclusive. One that straddles two pages dirties both.
static void put_counts(const struct contents *contents, uint64_t first, uint64_t last) {
    uint64_t page_size = macho_page_size(contents->image->macho.header->cputype);
    uint64_t first_clean_page = 0, dirty_pages = 0;
    int64_t rebases = 0, binds = 0;
    for (size_t i = 0; i < contents->pointers.count; i++) {
        const struct pointer *pointer = &contents->pointers.items[i];
        if (pointer->address < first || pointer->address > last)
            continue;
        rebases += pointer->import == NO_IMPORT;
        binds += pointer->import != NO_IMPORT;
        uint64_t start = pointer->address / page_size, end = (pointer->address + 7) / page_size + 1;
        dirty_pages += end - (start > first_clean_page ? start : first_clean_page);
        first_clean_page = end;
    }
    put_number("rebases", rebases);
    put_number("binds", binds);
    put_number("dirty_pages", (int64_t)dirty_pages);
}

void put_fixup_totals(const struct contents *contents) {
    static const char *const formats[] = {
        [FIXUPS_CLASSIC] = "classic", [FIXUPS_OPCODES] = "opcodes", [FIXUPS_CHAINED] = "chained"};
    const struct macho *macho = &contents->image->macho;
    put_text("format", formats[macho->fixup_format]);
    put_counts(contents, 0, UINT64_MAX);
    put_number("page_size", (int64_t)macho_page_size(macho->header->cputype));
}

static void show_segment_counts(const struct contents *contents) {
    const struct macho *macho = &contents->image->macho;
    begin_list("segments");
    FOR_EACH_SEGMENT (segment, macho) {
        if (!macho_segment_takes_fixups(macho, segment))
            continue;
        begin_row();
        put_column("name", name_text(segment->segname).text, 16);
        put_counts(contents, segment->vmaddr, segment->vmaddr + segment->vmsize - 1);
        end_group();
    }
    end_group();
}

// Fixups come in order of address, as sections do, so the search goes on from the last answer.
struct place {
    const struct segment_command *segment;
    uint32_t section;
};

static void put_place(struct place *place, const struct image *image, uint64_t address) {
    const struct segment_command *segment = segment_at(image, address);
    if (segment != place->segment)
        *place = (struct place){segment, 0};
    const struct section *sections = segment_sections(segment);
    while (place->section < segment->nsects &&
           sections[place->section].addr + sections[place->section].size <= address)
        place->section++;
    bool within = place->section < segment->nsects && sections[place->section].addr <= address;
    put_column("segment", name_text(segment->segname).text, 12);
    put_column("section", within ? name_text(sections[place->section].sectname).text : nullptr, 16);
    put_address("address", address);
}

static void put_target(const struct contents *contents, const struct pointer *pointer) {
    enum { KIND_WIDTH = 9 };
    if (pointer->import == NO_IMPORT) {
        put_column("kind", "rebase", KIND_WIDTH);
        put_address("target", pointer->value);
        return;
    }
    const struct macho_import *import = &contents->imports.items[pointer->import].import;
    put_column("kind",
               import->flags & IMPORT_LAZY       ? "lazy-bind"
               : import->flags & IMPORT_OVERRIDE ? "weak-bind"
                                                 : "bind",
               KIND_WIDTH);
    put_text("symbol", import->name);
    if (pointer->addend)
        put_number("addend", pointer->addend);
    put_after("library", "from ", ordinal_name(contents->image, import->ordinal));
}

static void show_pointers(const struct contents *contents) {
    struct place place = {};
    begin_list("pointers");
    for (size_t i = 0; i < contents->pointers.count; i++) {
        begin_row();
        put_place(&place, contents->image, contents->pointers.items[i].address);
        put_target(contents, &contents->pointers.items[i]);
        end_group();
    }
    end_group();
}

bool show_fixups() {
    struct contents contents;
    bool read = read_contents(context.program, &contents);
    if (read) {
        begin_object("fixups");
        put_fixup_totals(&contents);
        show_segment_counts(&contents);
        show_pointers(&contents);
        end_group();
    }
    free_contents(&contents);
    return read;
}
