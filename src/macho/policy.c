// Rules that a well-formed image must also keep before dyld will load it. Most were added in some
// release, and spare the images built with an earlier SDK.
#include "macho/commands.h"

typedef bool rule(const struct macho *macho, struct macho_error *error);

static bool is_program(const struct macho *macho) { return macho->header->filetype == MH_EXECUTE; }

static bool is_not_encrypted(const struct macho *macho, struct macho_error *error) {
    return !macho->encrypted || macho_fail(error, "encrypted mach-o file (cryptid is set)");
}

static bool has_right_identity(const struct macho *macho, struct macho_error *error) {
    bool is_dylib = macho->header->filetype == MH_DYLIB;
    if (is_dylib == (macho->install_name != 0))
        return true;
    return macho_fail(error, is_dylib ? "MH_DYLIB is missing LC_ID_DYLIB"
                                      : "found LC_ID_DYLIB found in non-MH_DYLIB");
}

static bool has_entry(const struct macho *macho, struct macho_error *error) {
    return !is_program(macho) || macho->entry_kind != ENTRY_NONE ||
           macho_fail(error, "main executable is missing LC_MAIN");
}

static bool library_has_uuid(const struct macho *macho, struct macho_error *error) {
    return is_program(macho) || macho->has_uuid ||
           macho_fail(error, "missing LC_UUID load command");
}

static bool has_uuid(const struct macho *macho, struct macho_error *error) {
    return macho->has_uuid || macho_fail(error, "missing LC_UUID load command");
}

static bool constant_data_is_flagged(const struct macho *macho, struct macho_error *error) {
    const struct segment_command *segment = macho_segment_named(macho->header, "__DATA_CONST");
    return !segment || segment->flags & SG_READ_ONLY ||
           macho_fail(error, "__DATA_CONST segment missing SG_READ_ONLY flag");
}

static bool links_a_library(const struct macho *macho, struct macho_error *error) {
    return macho->library_count || macho_is_static(macho) ||
           macho->header->filetype == MH_DYLINKER ||
           macho_fail(error, "missing LC_LOAD_DYLIB (must link with at least libSystem.dylib)");
}

typedef bool name_walk(const struct mach_header *header, struct macho_library *at);

// An entry is a name's offset from the header, doubled, plus one for a re-export.
enum { NAME_SLOTS = 1024, NAMES_PER_PASS = NAME_SLOTS / 2 };

static uint32_t *slot_for(uint32_t *slots, const char *header, uint32_t entry) {
    const char *name = header + entry / 2;
    uint32_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = (hash ^ (uint8_t)*at) * 0x9e3779b1U;
    for (hash >>= 22;; hash++) {
        uint32_t *slot = &slots[hash % NAME_SLOTS];
        if (!*slot || (*slot % 2 == entry % 2 && strcmp(header + *slot / 2, name) == 0))
            return slot;
    }
}

// There is no heap here. So each pass puts the next few hundred names in a table on the stack, and
// looks for all the later ones in it.
static const char *first_duplicate(const struct mach_header *header, name_walk *next) {
    struct macho_library last_held = {};
    for (size_t held = NAMES_PER_PASS; held == NAMES_PER_PASS;) {
        uint32_t slots[NAME_SLOTS] = {};
        held = 0;
        for (struct macho_library at = last_held; next(header, &at);) {
            uint32_t entry = 2 * (at.name - (const char *)header) + !!(at.kind & LINK_REEXPORT);
            uint32_t *slot = slot_for(slots, (const char *)header, entry);
            if (*slot)
                return at.name;
            if (held < NAMES_PER_PASS) {
                *slot = entry;
                last_held = at;
                held++;
            }
        }
    }
    return nullptr;
}

static bool next_run_path(const struct mach_header *header, struct macho_library *at) {
    at->command = macho_next_of(header, LC_RPATH, at->command);
    at->name = at->command ? command_string(at->command) : nullptr;
    return at->command;
}

static bool run_paths_differ(const struct macho *macho, struct macho_error *error) {
    const char *name = first_duplicate(macho->header, next_run_path);
    return !name || macho_fail(error, "duplicate LC_RPATH '%s'", name);
}

// lld writes a load command and a re-export command for one library, which dyld accepts.
static bool libraries_differ(const struct macho *macho, struct macho_error *error) {
    const char *name = first_duplicate(macho->header, macho_next_library);
    return !name || macho_fail(error, "duplicate linked dylib '%s'", name);
}

static bool segment_names_differ(const struct macho *macho, struct macho_error *error) {
    FOR_EACH_SEGMENT (first, macho)
        for (const struct segment_command *later = first;
             (later = macho_next_segment(macho, later));)
            if (strncmp(first->segname, later->segname, sizeof first->segname) == 0)
                return macho_fail(error, "duplicate segment name '%.16s'", first->segname);
    return true;
}

static const struct {
    uint32_t since;
    rule *check;
} rules[] = {
    {0, is_not_encrypted},
    {0, has_right_identity},
    {0, has_entry},
    {RELEASE_DATE(2021, 9), library_has_uuid},
    {RELEASE_DATE(2025, 3), constant_data_is_flagged},
    {RELEASE_DATE(2025, 3), links_a_library},
    {RELEASE_DATE(2025, 9), has_uuid},
    {RELEASE_DATE(2025, 9), run_paths_differ},
    {RELEASE_DATE(2025, 9), libraries_differ},
    {RELEASE_DATE(2025, 9), segment_names_differ},
};

bool macho_check_policy(const struct macho *macho, struct macho_error *error) {
    uint32_t sdk_date = macho_release_date(macho->platform.id, macho->platform.sdk);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (sdk_date >= rules[i].since && !rules[i].check(macho, error))
            return false;
    return true;
}
