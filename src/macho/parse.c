// Checks each load command by itself, and gathers what it says.
#include "macho/commands.h"
#include "macho/layout.h"

struct parser {
    struct macho *macho;
    struct macho_error *error;
    uint64_t seen; // a bit per row of `rules`
    uint64_t thread_pc;
    uint32_t position, section_count;
};

static uint32_t offset_in_image(const struct parser *parser, const void *pointer) {
    return (uint32_t)((const uint8_t *)pointer - (const uint8_t *)parser->macho->header);
}

static bool set_table(struct parser *parser, enum macho_table table, uint32_t offset,
                      uint64_t size) {
    parser->macho->tables[table] = (struct file_range){size ? offset : 0, (uint32_t)size};
    return size <= UINT32_MAX || macho_fail(parser->error, "a table is larger than 4 GiB");
}

static bool take_segment(struct parser *parser, const void *command) {
    const struct segment_command *segment = command;
    if (segment->cmdsize != sizeof *segment + (uint64_t)segment->nsects * sizeof(struct section))
        return macho_fail(parser->error, "segment '%.16s' has the wrong size for its %u sections",
                          segment->segname, segment->nsects);
    if (parser->position >= MACHO_MAX_SEGMENT_POSITION)
        return macho_fail(parser->error, "a segment is not among the first %d load commands",
                          MACHO_MAX_SEGMENT_POSITION);
    if ((parser->section_count += segment->nsects) > MACHO_MAX_SECTIONS)
        return macho_fail(parser->error, "more than %d sections", MACHO_MAX_SECTIONS);
    parser->macho->segments_end = offset_in_image(parser, segment) + segment->cmdsize;
    return ++parser->macho->segment_count <= MACHO_MAX_SEGMENTS ||
           macho_fail(parser->error, "more than %d segments", MACHO_MAX_SEGMENTS);
}

static bool take_symtab(struct parser *parser, const void *command) {
    const struct symtab_command *symtab = command;
    return set_table(parser, MACHO_SYMBOLS, symtab->symoff, symtab->nsyms * sizeof(struct nlist)) &&
           set_table(parser, MACHO_STRINGS, symtab->stroff, symtab->strsize);
}

static bool take_dysymtab(struct parser *parser, const void *command) {
    const struct dysymtab_command *tables = command;
    parser->macho->first_defined_symbol = tables->iextdefsym;
    parser->macho->defined_symbol_count = tables->nextdefsym;
    parser->macho->undefined_symbol_count = tables->nundefsym;
    return set_table(parser, MACHO_INDIRECT_SYMBOLS, tables->indirectsymoff,
                     tables->nindirectsyms * UINT64_C(4)) &&
           set_table(parser, MACHO_LOCAL_RELOCATIONS, tables->locreloff,
                     tables->nlocrel * UINT64_C(8)) &&
           set_table(parser, MACHO_EXTERNAL_RELOCATIONS, tables->extreloff,
                     tables->nextrel * UINT64_C(8));
}

static bool set_fixup_format(struct parser *parser, enum macho_fixup_format format) {
    if (parser->macho->fixup_format != FIXUPS_CLASSIC)
        return macho_fail(parser->error, "more than one LC_DYLD_INFO or LC_DYLD_CHAINED_FIXUPS");
    parser->macho->fixup_format = format;
    return true;
}

static bool take_dyld_info(struct parser *parser, const void *command) {
    const struct dyld_info_command *info = command;
    struct macho *macho = parser->macho;
    macho->tables[MACHO_REBASES] = info->rebase;
    macho->tables[MACHO_BINDS] = info->bind;
    macho->tables[MACHO_WEAK_BINDS] = info->weak_bind;
    macho->tables[MACHO_LAZY_BINDS] = info->lazy_bind;
    if (!macho->has_export_trie)
        macho->tables[MACHO_EXPORTS] = info->exports;
    macho->has_export_trie = true;
    return set_fixup_format(parser, FIXUPS_OPCODES);
}

static bool take_linkedit_data(struct parser *parser, const void *command) {
    const struct linkedit_data_command *data = command;
    struct file_range *tables = parser->macho->tables;
    switch (data->cmd) {
    case LC_DYLD_CHAINED_FIXUPS:
        tables[MACHO_CHAINED_FIXUPS] = data->data;
        return set_fixup_format(parser, FIXUPS_CHAINED);
    case LC_DYLD_EXPORTS_TRIE:
        tables[MACHO_EXPORTS] = data->data;
        parser->macho->has_export_trie = true;
        break;
    case LC_FUNCTION_STARTS:
        tables[MACHO_FUNCTION_STARTS] = data->data;
        break;
    case LC_DATA_IN_CODE:
        tables[MACHO_DATA_IN_CODE] = data->data;
        break;
    case LC_CODE_SIGNATURE:
        tables[MACHO_SIGNATURE] = data->data;
        break;
    }
    return true;
}

static bool take_library(struct parser *parser, [[maybe_unused]] const void *command) {
    return ++parser->macho->library_count <= MACHO_MAX_LIBRARIES ||
           macho_fail(parser->error, "more than %d linked libraries", MACHO_MAX_LIBRARIES);
}

static bool take_run_path(struct parser *parser, [[maybe_unused]] const void *command) {
    return ++parser->macho->run_path_count <= MACHO_MAX_RUN_PATHS ||
           macho_fail(parser->error, "more than %d LC_RPATHs", MACHO_MAX_RUN_PATHS);
}

static bool take_identity(struct parser *parser, const void *command) {
    parser->macho->install_name = offset_in_image(parser, command_string(command));
    parser->macho->current_version = ((const struct dylib_command *)command)->current_version;
    return true;
}

static bool take_dylinker(struct parser *parser, const void *command) {
    parser->macho->dylinker = offset_in_image(parser, command_string(command));
    return true;
}

static bool take_environment(struct parser *parser, [[maybe_unused]] const void *command) {
    return parser->macho->has_environment = true;
}

static bool take_uuid(struct parser *parser, const void *command) {
    memcpy(parser->macho->uuid, ((const struct uuid_command *)command)->uuid, 16);
    return parser->macho->has_uuid = true;
}

static bool add_platform(struct parser *parser, struct macho_platform platform) {
    struct macho *macho = parser->macho;
    platform.id = platform.id < 32 ? platform.id : 0; // 0 is unknown
    if (!macho->platforms || platform.id == PLATFORM_MACOS)
        macho->platform = platform;
    macho->platforms |= 1U << platform.id;
    return true;
}

static bool take_build_version(struct parser *parser, const void *command) {
    const struct build_version_command *build = command;
    if (build->cmdsize != sizeof *build + build->ntools * UINT64_C(8))
        return macho_fail(parser->error, "LC_BUILD_VERSION has the wrong size");
    return add_platform(parser, (struct macho_platform){build->platform, build->minos, build->sdk});
}

// These commands predate the simulators' own platforms: there, x86_64 meant a simulator.
static bool take_version_min(struct parser *parser, const void *command) {
    const struct version_min_command *min = command;
    bool simulated = parser->macho->header->cputype == CPU_TYPE_X86_64;
    uint32_t id = PLATFORM_MACOS;
    if (min->cmd == LC_VERSION_MIN_IPHONEOS)
        id = simulated ? PLATFORM_IOSSIMULATOR : PLATFORM_IOS;
    else if (min->cmd == LC_VERSION_MIN_TVOS)
        id = simulated ? PLATFORM_TVOSSIMULATOR : PLATFORM_TVOS;
    else if (min->cmd == LC_VERSION_MIN_WATCHOS)
        id = simulated ? PLATFORM_WATCHOSSIMULATOR : PLATFORM_WATCHOS;
    return add_platform(parser, (struct macho_platform){id, min->version, min->sdk});
}

static bool set_entry_kind(struct parser *parser, enum macho_entry_kind kind) {
    if (parser->macho->entry_kind != ENTRY_NONE)
        return macho_fail(parser->error, "more than one LC_MAIN or LC_UNIXTHREAD");
    parser->macho->entry_kind = kind;
    return true;
}

static bool take_main(struct parser *parser, const void *command) {
    const struct entry_point_command *entry = command;
    parser->macho->entry_offset = entry->entryoff;
    parser->macho->stack_size = entry->stacksize;
    return set_entry_kind(parser, ENTRY_MAIN);
}

static bool take_thread(struct parser *parser, const void *command) {
    const struct thread_command *thread = command;
    bool arm64 = parser->macho->header->cputype == CPU_TYPE_ARM64;
    uint32_t general_registers = arm64 ? 6 : 4;
    size_t pc = arm64 ? 32 : 16;
    if (thread->flavor != general_registers || thread->cmdsize < sizeof *thread + (pc + 1) * 8)
        return macho_fail(parser->error, "LC_UNIXTHREAD holds no program counter");
    parser->thread_pc = thread->registers[pc];
    return set_entry_kind(parser, ENTRY_THREAD);
}

static bool take_routines(struct parser *parser, const void *command) {
    parser->macho->init_routine = ((const struct routines_command *)command)->init_address;
    return true;
}

static bool take_encryption(struct parser *parser, const void *command) {
    parser->macho->encrypted |= ((const struct encryption_info_command *)command)->cryptid != 0;
    return true;
}

enum { EXACT = 1, ONCE = 2, STRING = 4 };

#define RULE(cmd, type, flags, take) {cmd, sizeof(struct type), flags, #cmd, take}

static const struct rule {
    uint32_t cmd;
    uint8_t size, flags;
    char name[26];
    bool (*take)(struct parser *, const void *command);
} rules[] = {
    RULE(LC_SEGMENT_64, segment_command, 0, take_segment),
    RULE(LC_LOAD_DYLIB, dylib_command, STRING, take_library),
    RULE(LC_LOAD_WEAK_DYLIB, dylib_command, STRING, take_library),
    RULE(LC_REEXPORT_DYLIB, dylib_command, STRING, take_library),
    RULE(LC_LOAD_UPWARD_DYLIB, dylib_command, STRING, take_library),
    RULE(LC_ID_DYLIB, dylib_command, STRING | ONCE, take_identity),
    RULE(LC_RPATH, string_command, STRING, take_run_path),
    RULE(LC_LOAD_DYLINKER, string_command, STRING | ONCE, take_dylinker),
    RULE(LC_DYLD_ENVIRONMENT, string_command, STRING, take_environment),
    RULE(LC_SYMTAB, symtab_command, EXACT | ONCE, take_symtab),
    RULE(LC_DYSYMTAB, dysymtab_command, EXACT | ONCE, take_dysymtab),
    RULE(LC_DYLD_INFO_ONLY, dyld_info_command, EXACT, take_dyld_info),
    RULE(LC_DYLD_INFO, dyld_info_command, EXACT, take_dyld_info),
    RULE(LC_DYLD_CHAINED_FIXUPS, linkedit_data_command, EXACT, take_linkedit_data),
    RULE(LC_DYLD_EXPORTS_TRIE, linkedit_data_command, EXACT | ONCE, take_linkedit_data),
    RULE(LC_FUNCTION_STARTS, linkedit_data_command, EXACT | ONCE, take_linkedit_data),
    RULE(LC_DATA_IN_CODE, linkedit_data_command, EXACT | ONCE, take_linkedit_data),
    RULE(LC_CODE_SIGNATURE, linkedit_data_command, EXACT | ONCE, take_linkedit_data),
    RULE(LC_UUID, uuid_command, EXACT | ONCE, take_uuid),
    RULE(LC_BUILD_VERSION, build_version_command, 0, take_build_version),
    RULE(LC_VERSION_MIN_MACOSX, version_min_command, EXACT, take_version_min),
    RULE(LC_VERSION_MIN_IPHONEOS, version_min_command, EXACT, take_version_min),
    RULE(LC_VERSION_MIN_TVOS, version_min_command, EXACT, take_version_min),
    RULE(LC_VERSION_MIN_WATCHOS, version_min_command, EXACT, take_version_min),
    RULE(LC_MAIN, entry_point_command, EXACT, take_main),
    RULE(LC_UNIXTHREAD, thread_command, 0, take_thread),
    RULE(LC_ROUTINES_64, routines_command, EXACT | ONCE, take_routines),
    RULE(LC_ENCRYPTION_INFO_64, encryption_info_command, EXACT, take_encryption),
    RULE(LC_SEGMENT_SPLIT_INFO, linkedit_data_command, EXACT, nullptr),
    RULE(LC_ID_DYLINKER, string_command, STRING, nullptr),
    RULE(LC_SUB_FRAMEWORK, string_command, STRING, nullptr),
    RULE(LC_SUB_UMBRELLA, string_command, STRING, nullptr),
    RULE(LC_SUB_CLIENT, string_command, STRING, nullptr),
    RULE(LC_SUB_LIBRARY, string_command, STRING, nullptr),
};

static bool holds_its_string(const struct load_command *command, size_t fixed_size) {
    uint32_t offset = ((const struct string_command *)command)->offset;
    return offset >= fixed_size && offset < command->cmdsize &&
           memchr(command_string(command), 0, command->cmdsize - offset);
}

static bool take_command(struct parser *parser, const struct load_command *command) {
    for (size_t row = 0; row < sizeof rules / sizeof *rules; row++) {
        const struct rule *rule = &rules[row];
        if (rule->cmd != command->cmd)
            continue;
        if (rule->flags & EXACT ? command->cmdsize != rule->size : command->cmdsize < rule->size)
            return macho_fail(parser->error, "%s has the wrong size", rule->name);
        if (rule->flags & STRING && !holds_its_string(command, rule->size))
            return macho_fail(parser->error, "the string in %s extends beyond it", rule->name);
        if (rule->flags & STRING && command->cmdsize > MACHO_MAX_COMMAND_STRING &&
            strlen(command_string(command)) > MACHO_MAX_COMMAND_STRING)
            return macho_fail(parser->error, "the string in %s is longer than %d bytes", rule->name,
                              MACHO_MAX_COMMAND_STRING);
        if (rule->flags & ONCE && parser->seen >> row & 1)
            return macho_fail(parser->error, "more than one %s", rule->name);
        parser->seen |= UINT64_C(1) << row;
        return !rule->take || rule->take(parser, command);
    }
    return !(command->cmd & LC_REQ_DYLD) ||
           macho_fail(parser->error, "unknown required load command 0x%08X", command->cmd);
}

static bool take_commands(struct parser *parser) {
    const struct mach_header *header = parser->macho->header;
    uint32_t offset = 0;
    prefetch_bytes((struct bytes){(const uint8_t *)header, header->sizeofcmds});
    for (uint32_t i = 0; i < header->ncmds; i++) {
        const struct load_command *command = (const void *)((const uint8_t *)(header + 1) + offset);
        if (!range_fits(offset, sizeof *command, header->sizeofcmds) ||
            !range_fits(offset, command->cmdsize, header->sizeofcmds))
            return macho_fail(parser->error, "load command #%u extends beyond the load commands",
                              i);
        if (command->cmdsize < sizeof *command || command->cmdsize % 4)
            return macho_fail(parser->error, "load command #%u has a bad size, %u", i,
                              command->cmdsize);
        if (i == MACHO_MAX_COMMANDS)
            return macho_fail(parser->error, "more than %d load commands", MACHO_MAX_COMMANDS);
        parser->position = i;
        if (!take_command(parser, command))
            return false;
        offset += command->cmdsize;
    }
    return offset == header->sizeofcmds ||
           macho_fail(parser->error, "%u load commands do not fill sizeofcmds", header->ncmds);
}

size_t macho_commands_size(struct bytes start) {
    struct reader reader = reader_at(start, offsetof(struct mach_header, sizeofcmds));
    uint32_t size = read_integer(&reader, 4);
    return sizeof(struct mach_header) + (size <= MACHO_MAX_COMMAND_BYTES ? size : 0);
}

static bool check_header(struct bytes start, struct macho_error *error) {
    const struct mach_header *header = (const void *)start.start;
    if (start.size < sizeof *header)
        return macho_fail(error, "truncated mach-o file: it ends within its header");
    if (header->magic != MH_MAGIC_64)
        return macho_fail(error, "slice is not valid mach-o file");
    if (header->filetype != MH_EXECUTE && header->filetype != MH_DYLIB &&
        header->filetype != MH_BUNDLE && header->filetype != MH_DYLINKER)
        return macho_fail(error, "unloadable mach-o file type %u", header->filetype);
    if (header->sizeofcmds > MACHO_MAX_COMMAND_BYTES)
        return macho_fail(error, "malformed mach-o file: more than %d MiB of load commands",
                          MACHO_MAX_COMMAND_BYTES >> 20);
    if (header->sizeofcmds > start.size - sizeof *header)
        return macho_fail(error, "truncated mach-o file: it ends within its load commands");
    return true;
}

static bool check_entry(struct parser *parser) {
    struct macho *macho = parser->macho;
    if (macho->entry_kind == ENTRY_NONE)
        return true;
    if (macho->entry_kind == ENTRY_THREAD)
        macho->entry_offset = parser->thread_pc - macho->preferred_address;
    const struct segment_command *segment =
        macho_segment_containing(macho, macho->preferred_address + macho->entry_offset);
    return (segment && segment->initprot & VM_PROT_EXECUTE) ||
           macho_fail(parser->error, "the entry point is not in an executable segment");
}

bool macho_parse(struct bytes start, uint64_t file_size, struct macho *macho,
                 struct macho_error *error) {
    if (!check_header(start, error))
        return false;
    *macho = (struct macho){.header = (const void *)start.start, .platform.id = PLATFORM_MACOS};
    struct macho_error detail;
    struct parser parser = {macho, &detail};
    if (!take_commands(&parser))
        return macho_fail(error, "malformed mach-o file: %s", detail.text);
    if (!macho_check_file_size(macho, file_size, &detail))
        return macho_fail(error, "truncated mach-o file: %s", detail.text);
    if (!macho_check_layout(macho, &detail) || !check_entry(&parser))
        return macho_fail(error, "malformed mach-o file: %s", detail.text);
    return true;
}
