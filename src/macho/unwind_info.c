#include "macho/unwind_info.h"

enum { SECTION_VERSION = 1, REGULAR_PAGE = 2, COMPRESSED_PAGE = 3 };

// The 32-bit columns of each table. The first is always the code offset that it is sorted by.
enum { KEY };
enum { INDEX_PAGE = 1, INDEX_LSDAS, INDEX_COLUMNS };
enum { REGULAR_ENCODING = 1, REGULAR_COLUMNS };
enum { LSDA_OFFSET = 1, LSDA_COLUMNS };

// A compressed row is one word: an encoding's number above an offset from the page's first.
enum { COMPRESSED_KEY_BITS = 24, COMPRESSED_KEY_MASK = (1 << COMPRESSED_KEY_BITS) - 1 };

struct table {
    const uint8_t *rows;
    uint32_t count, columns;
};

// One that does not fit in the section is empty, so nothing is found in it.
static struct table table_at(struct bytes section, uint64_t offset, uint32_t count,
                             uint32_t columns) {
    if (!range_fits(offset, (uint64_t)count * columns * sizeof(uint32_t), section.size))
        return (struct table){};
    return (struct table){section.start + offset, count, columns};
}

// Reads an offset from `base` and a count, each of `width` bytes.
static inline struct table read_table(struct reader *reader, size_t width, struct bytes section,
                                      uint64_t base, uint32_t columns) {
    uint64_t offset = base + read_integer(reader, width);
    return table_at(section, offset, read_integer(reader, width), columns);
}

static uint32_t cell(struct table table, uint32_t row, uint32_t column) {
    uint32_t value;
    memcpy(&value, table.rows + ((size_t)row * table.columns + column) * sizeof value,
           sizeof value);
    return value;
}

// The last row whose key is at most `key`.
static bool search(struct table table, uint32_t key_mask, uint32_t key, uint32_t *row) {
    uint32_t low = 0, high = table.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((cell(table, middle, KEY) & key_mask) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    *row = low - 1;
    return low > 0;
}

static bool search_regular_page(struct table rows, uint32_t offset, struct unwind_entry *entry) {
    uint32_t row;
    if (!search(rows, UINT32_MAX, offset, &row))
        return false;
    entry->start = cell(rows, row, KEY);
    if (row + 1 < rows.count)
        entry->end = cell(rows, row + 1, KEY);
    entry->encoding = cell(rows, row, REGULAR_ENCODING);
    return true;
}

// Encodings are numbered through the section's common ones, and on into the page's own.
static bool search_compressed_page(struct table rows, struct table common, struct table own,
                                   uint32_t offset, struct unwind_entry *entry) {
    uint32_t row, base = entry->start;
    if (!search(rows, COMPRESSED_KEY_MASK, offset - base, &row))
        return false;
    entry->start = base + (cell(rows, row, KEY) & COMPRESSED_KEY_MASK);
    if (row + 1 < rows.count)
        entry->end = base + (cell(rows, row + 1, KEY) & COMPRESSED_KEY_MASK);

    uint32_t number = cell(rows, row, KEY) >> COMPRESSED_KEY_BITS;
    if (number < common.count)
        entry->encoding = cell(common, number, 0);
    else if (number - common.count < own.count)
        entry->encoding = cell(own, number - common.count, 0);
    else
        return false;
    return true;
}

// `entry` comes in spanning the whole page, and is narrowed to one row.
static bool search_page(struct bytes section, uint32_t page, struct table common, uint32_t offset,
                        struct unwind_entry *entry) {
    struct reader header = reader_at(section, page);
    uint32_t kind = read_integer(&header, 4);
    if (kind == REGULAR_PAGE)
        return search_regular_page(read_table(&header, 2, section, page, REGULAR_COLUMNS), offset,
                                   entry);
    struct table rows = read_table(&header, 2, section, page, 1);
    struct table own = read_table(&header, 2, section, page, 1);
    return kind == COMPRESSED_PAGE && search_compressed_page(rows, common, own, offset, entry);
}

// A page's LSDAs run up to where the next page's begin.
static bool find_lsda(struct bytes section, struct table index, uint32_t page,
                      struct unwind_entry *entry) {
    uint32_t first = cell(index, page, INDEX_LSDAS), row;
    uint32_t size = cell(index, page + 1, INDEX_LSDAS) - first;
    struct table lsdas =
        table_at(section, first, size / (LSDA_COLUMNS * sizeof(uint32_t)), LSDA_COLUMNS);
    if (!search(lsdas, UINT32_MAX, entry->start, &row) || cell(lsdas, row, KEY) != entry->start)
        return false;
    entry->lsda = cell(lsdas, row, LSDA_OFFSET);
    return true;
}

bool unwind_info_find(struct bytes section, uint32_t offset, struct unwind_entry *entry) {
    struct reader header = reader_at(section, 0);
    if (read_integer(&header, 4) != SECTION_VERSION)
        return false;
    struct table common = read_table(&header, 4, section, 0, 1);
    struct table personalities = read_table(&header, 4, section, 0, 1);
    struct table index = read_table(&header, 4, section, 0, INDEX_COLUMNS);

    // The index ends with a row that only marks the end of the code.
    uint32_t page;
    if (!search(index, UINT32_MAX, offset, &page) || page + 1 == index.count)
        return false;
    *entry = (struct unwind_entry){cell(index, page, KEY), cell(index, page + 1, KEY)};
    if (!search_page(section, cell(index, page, INDEX_PAGE), common, offset, entry))
        return false;

    uint32_t personality = unwind_field(entry->encoding, UNWIND_PERSONALITY_MASK);
    if (personality > personalities.count)
        return false;
    if (personality)
        entry->personality_slot = cell(personalities, personality - 1, 0);
    return !(entry->encoding & UNWIND_HAS_LSDA) || find_lsda(section, index, page, entry);
}
