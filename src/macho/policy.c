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

static bool run_paths_differ(const struct macho *macho, struct macho_error *error) {
    FOR_EACH_COMMAND (string_command, first, macho->header, LC_RPATH)
        for (const void *later = first; (later = macho_next_of(macho->header, LC_RPATH, later));)
            if (strcmp(command_string(first), command_string(later)) == 0)
                return macho_fail(error, "duplicate LC_RPATH '%s'", command_string(first));
    return true;
}

// lld writes a load command and a re-export command for one library, which dyld accepts.
static bool libraries_differ(const struct macho *macho, struct macho_error *error) {
    for (struct macho_library first = {0}; macho_next_library(macho->header, &first);)
        for (struct macho_library later = first; macho_next_library(macho->header, &later);)
            if (!((first.kind ^ later.kind) & LINK_REEXPORT) && strcmp(first.name, later.name) == 0)
                return macho_fail(error, "duplicate linked dylib '%s'", first.name);
    return true;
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
