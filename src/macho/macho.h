// One Mach-O image: its header and load commands, checked, with what they say gathered in one
// place. Nothing here is a pointer but `header` and `file_base`, so the view can move from a buffer
// to the mapped image.
#pragma once

#include "macho/error.h"
#include "macho/format.h"
#include "macho/reader.h"

enum {
    MACHO_MAX_COMMAND_BYTES = 16 << 20,
    MACHO_MAX_COMMANDS = 32768,
    MACHO_MAX_COMMAND_STRING = 8191,
    MACHO_MAX_SEGMENTS = 255,
    MACHO_MAX_SEGMENT_POSITION = 1024, // among the commands: segments are walked for each fixup
    MACHO_MAX_SECTIONS = 1024,
    MACHO_MAX_LIBRARIES = 16384,
    MACHO_MAX_RUN_PATHS = 4096,
};
constexpr uint64_t MACHO_MAX_SPAN = UINT64_C(1) << 40;

// Entries can share a name or a prefix, so a small table could ask for endless work on long names.
enum { MACHO_NAME_BYTES_PER_TABLE_BYTE = 64, MACHO_FREE_NAME_BYTES = 16 << 20 };
#define MACHO_NAMES_TOO_LONG "names add up to more than 16 MiB and 64 times their tables"

static inline uint64_t macho_name_allowance(uint64_t table_size) {
    return MACHO_FREE_NAME_BYTES + MACHO_NAME_BYTES_PER_TABLE_BYTE * table_size;
}

// The tables in __LINKEDIT.
enum macho_table {
    MACHO_REBASES,
    MACHO_BINDS,
    MACHO_WEAK_BINDS,
    MACHO_LAZY_BINDS,
    MACHO_EXPORTS,
    MACHO_CHAINED_FIXUPS,
    MACHO_SYMBOLS,
    MACHO_STRINGS,
    MACHO_INDIRECT_SYMBOLS,
    MACHO_LOCAL_RELOCATIONS,
    MACHO_EXTERNAL_RELOCATIONS,
    MACHO_FUNCTION_STARTS,
    MACHO_DATA_IN_CODE,
    MACHO_SIGNATURE,
    MACHO_TABLE_COUNT
};

enum macho_fixup_format { FIXUPS_CLASSIC, FIXUPS_OPCODES, FIXUPS_CHAINED };
enum macho_entry_kind { ENTRY_NONE, ENTRY_MAIN, ENTRY_THREAD };

struct macho_platform {
    uint32_t id, min_os, sdk;
};

struct macho {
    const struct mach_header *header;
    uintptr_t file_base; // once mapped: add a table's file offset to get its address

    uint64_t preferred_address; // of the header
    uint64_t span;              // from the header to the end of the last segment
    uint64_t writable_bytes;    // in the file
    uint64_t linkedit_address, linkedit_offset, linkedit_size;
    struct file_range tables[MACHO_TABLE_COUNT];
    uint32_t first_defined_symbol, defined_symbol_count, undefined_symbol_count;
    enum macho_fixup_format fixup_format;
    bool has_export_trie;

    uint32_t segment_count, library_count, run_path_count;
    uint32_t segments_end;  // where the last segment command ends, from the header
    uint32_t section_types; // a bit for each type that occurs

    enum macho_entry_kind entry_kind;
    uint64_t entry_offset, stack_size; // the entry counts from the header
    uint64_t init_routine;             // an address, or 0

    uint32_t install_name, dylinker; // strings, as offsets from the header, or 0
    uint32_t current_version;
    struct macho_platform platform;
    uint32_t platforms; // a bit each: a library can serve both macOS and Catalyst
    bool has_uuid, has_environment, encrypted;
    uint8_t uuid[16];
};

// How many bytes of a slice macho_parse needs, given at least the first sizeof(struct mach_header).
size_t macho_commands_size(struct bytes start);

// Checks structure: all that is needed to map the image and walk its commands safely. `start` is
// 8-byte aligned, and `file_size` is what the image's file offsets may reach.
[[nodiscard]] bool macho_parse(struct bytes start, uint64_t file_size, struct macho *macho,
                               struct macho_error *error);

// Checks the further rules that dyld applies, some only to images built with a recent SDK.
[[nodiscard]] bool macho_check_policy(const struct macho *macho, struct macho_error *error);

// Moves the view to where the image's segments have been laid out.
static inline void macho_attach(struct macho *macho, const void *header) {
    macho->header = header;
    macho->file_base = (uintptr_t)header + (macho->linkedit_address - macho->preferred_address) -
                       macho->linkedit_offset;
}

static inline uintptr_t macho_slide(const struct macho *macho) {
    return (uintptr_t)macho->header - macho->preferred_address;
}

// Where an address that the file mentions is now.
static inline void *macho_at(const struct macho *macho, uint64_t address) {
    return (void *)(address + macho_slide(macho));
}

static inline struct bytes macho_table(const struct macho *macho, enum macho_table table) {
    struct file_range range = macho->tables[table];
    return (struct bytes){(const uint8_t *)(macho->file_base + range.offset), range.size};
}

static inline const char *macho_string(const struct macho *macho, uint32_t offset) {
    return offset ? (const char *)macho->header + offset : nullptr;
}

static inline bool macho_is_static(const struct macho *macho) {
    return macho->header->filetype == MH_EXECUTE && !macho->dylinker;
}

static inline bool macho_has_section_type(const struct macho *macho, unsigned type) {
    return macho->section_types >> type & 1;
}

const char *macho_platform_name(uint32_t platform);
bool platform_is_simulator(uint32_t platform);

// When an OS version came out, as 0xYYYYMMDD with the year in binary, in the way that dyld's
// version sets count: major versions on 1 September, later ones on 1 March.
uint32_t macho_release_date(uint32_t platform, uint32_t version);
#define RELEASE_DATE(year, month) ((uint32_t)(year) << 16 | (uint32_t)(month) << 8 | 1)
