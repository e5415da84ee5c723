// LC_DYLD_CHAINED_FIXUPS: a table of imports, and for each page the start of a chain. Each pointer
// in a chain says what it should become and how far off the next one is.
#include "macho/fixup_walk.h"

enum { IMPORT_PLAIN = 1, IMPORT_ADDEND = 2, IMPORT_ADDEND64 = 3 };
enum { POINTER_64 = 2, POINTER_64_OFFSET = 6 };
enum { NO_CHAIN = 0xffff, CHAIN_STRIDE = 4 };

struct chained_header {
    uint32_t version, starts_offset, imports_offset, names_offset;
    uint32_t import_count, import_format, names_format;
};

static uint64_t bits(uint64_t word, unsigned first, unsigned count) {
    return word >> first & ((UINT64_C(1) << count) - 1);
}

// The top 15 values of the field are the negative, special ordinals.
static int signed_ordinal(uint64_t word, unsigned width) {
    int ordinal = (int)bits(word, 0, width), limit = 1 << width;
    return ordinal > limit - 16 ? ordinal - limit : ordinal;
}

static bool announce_imports(struct fixup_walk *walk, struct bytes table,
                             const struct chained_header *header) {
    bool wide = header->import_format == IMPORT_ADDEND64;
    struct reader reader = reader_at(table, header->imports_offset);
    for (uint32_t i = 0; i < header->import_count; i++) {
        uint64_t word = wide ? read_integer(&reader, 8) : read_integer(&reader, 4);
        unsigned ordinal_width = wide ? 16 : 8;
        struct macho_import import = {.ordinal = signed_ordinal(word, ordinal_width),
                                      .flags = bits(word, ordinal_width, 1) ? IMPORT_WEAK : 0};
        if (wide)
            import.addend = (int64_t)read_integer(&reader, 8);
        else if (header->import_format == IMPORT_ADDEND)
            import.addend = (int32_t)read_integer(&reader, 4);

        struct reader name = reader_at(table, header->names_offset + (word >> (wide ? 32 : 9)));
        import.name = read_string(&name);
        if (reader.overrun || name.overrun)
            return macho_fail(walk->error, "chained import #%u lies outside its table", i);
        import.length = (size_t)((const char *)name.at - import.name) - 1;
        if (!fixup_announce(walk, &import))
            return false;
    }
    return true;
}

// `base` is what a rebase's target counts from.
static bool walk_chain(struct fixup_walk *walk, uint64_t place, uint64_t base) {
    struct macho_fixup_visitor *visitor = walk->visitor;
    for (uint64_t next = 1; next; place += next * CHAIN_STRIDE) {
        if (!fixup_allow(walk, place))
            return false;
        fixup_expect(walk, place, 1);
        uint64_t pointer = fixup_content(walk, place);
        next = bits(pointer, 51, 12);
        if (!bits(pointer, 63, 1))
            visitor->rebase(visitor, place,
                            base + (bits(pointer, 0, 36) | bits(pointer, 36, 8) << 56));
        else if (bits(pointer, 0, 24) < walk->import_count)
            visitor->bind(visitor, place, bits(pointer, 0, 24), (int64_t)bits(pointer, 24, 8));
        else
            return macho_fail(walk->error, "a chained bind names import #%u, of %zu",
                              (unsigned)bits(pointer, 0, 24), walk->import_count);
    }
    return true;
}

static bool walk_segment(struct fixup_walk *walk, unsigned index, struct reader starts) {
    read_integer(&starts, 4); // size
    uint64_t page_size = read_integer(&starts, 2);
    unsigned format = read_integer(&starts, 2);
    read_integer(&starts, 8); // the segment's offset, which its command also gives
    read_integer(&starts, 4); // for 32-bit formats
    unsigned page_count = read_integer(&starts, 2);
    if (format != POINTER_64 && format != POINTER_64_OFFSET && !starts.overrun)
        return macho_fail(walk->error, "unsupported chained pointer format %u", format);
    if (page_count && !fixup_select_segment(walk, index))
        return false;

    uint64_t base = format == POINTER_64_OFFSET ? walk->macho->preferred_address : 0;
    for (unsigned page = 0; page < page_count; page++) {
        uint64_t start = read_integer(&starts, 2);
        if (start != NO_CHAIN && !starts.overrun &&
            !walk_chain(walk, walk->segment_start + page * page_size + start, base))
            return false;
    }
    return !starts.overrun || macho_fail(walk->error, "the chain starts lie outside their table");
}

bool walk_chained_fixups(struct fixup_walk *walk) {
    struct bytes table = macho_table(walk->macho, MACHO_CHAINED_FIXUPS);
    struct chained_header header;
    if (table.size == 0)
        return true;
    if (table.size < sizeof header)
        return macho_fail(walk->error, "the chained fixups end within their header");
    memcpy(&header, table.start, sizeof header);
    if (header.version || header.names_format || header.import_format < IMPORT_PLAIN ||
        header.import_format > IMPORT_ADDEND64)
        return macho_fail(walk->error, "unknown version or format of chained fixups");
    if (!announce_imports(walk, table, &header))
        return false;

    struct reader segments = reader_at(table, header.starts_offset);
    uint32_t segment_count = read_integer(&segments, 4);
    for (uint32_t index = 0; index < segment_count && !segments.overrun; index++) {
        uint64_t offset = read_integer(&segments, 4);
        if (offset && !walk_segment(walk, index, reader_at(table, header.starts_offset + offset)))
            return false;
    }
    return !segments.overrun || macho_fail(walk->error, "the chain starts lie outside their table");
}
