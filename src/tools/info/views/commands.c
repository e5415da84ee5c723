// The views that need only the load commands.
#include "macho/commands.h"
#include "tools/info/document.h"
#include "tools/info/text.h"
#include "tools/info/views/views.h"

bool show_platform() {
    const struct macho *macho = &context.program->macho;
    struct macho_platform platform = macho->platform;
    put_text("platform", macho_platform_name(platform.id));
    put_text("min_os", platform.min_os ? version_text(platform.min_os).text : nullptr);
    put_text("sdk", platform.sdk ? version_text(platform.sdk).text : nullptr);
    return true;
}

static struct uuid_text bare_uuid() {
    struct uuid_text bracketed = image_uuid(context.program), bare = {};
    memcpy(bare.text, bracketed.text + 1, strlen(bracketed.text) - 2);
    return bare;
}

bool show_uuid() {
    put_text("uuid", context.program->macho.has_uuid ? bare_uuid().text : nullptr);
    return true;
}

static void describe_string(const void *command) { put_text("text", command_string(command)); }

static void describe_library(const void *command) {
    const struct dylib_command *library = command;
    put_text("name", command_string(command));
    put_after("current_version", "current ", version_text(library->current_version).text);
    put_after("compatibility_version", "compatibility ",
              version_text(library->compatibility_version).text);
}

static void describe_range(uint64_t offset, uint64_t size) {
    put_number("file_offset", (int64_t)offset);
    put_number("file_size", (int64_t)size);
}

static void describe_segment(const void *command) {
    const struct segment_command *segment = command;
    put_column("name", name_text(segment->segname).text, 16);
    put_address("address", segment->vmaddr);
    char protection[] = {segment->initprot & VM_PROT_READ ? 'r' : '-',
                         segment->initprot & VM_PROT_WRITE ? 'w' : '-',
                         segment->initprot & VM_PROT_EXECUTE ? 'x' : '-', '\0'};
    put_text("protection", protection);
    put_number("size", (int64_t)segment->vmsize);
    describe_range(segment->fileoff, segment->filesize);
    put_flag("read_only_after_fixups", segment->flags & SG_READ_ONLY);
}

static void describe_data(const void *command) {
    struct file_range data = ((const struct linkedit_data_command *)command)->data;
    describe_range(data.offset, data.size);
}

static void describe_symbols(const void *command) {
    const struct symtab_command *table = command;
    put_number("symbols", table->nsyms);
    put_number("string_bytes", table->strsize);
}

static void describe_symbol_groups(const void *command) {
    const struct dysymtab_command *table = command;
    put_number("local", table->nlocalsym);
    put_number("defined", table->nextdefsym);
    put_number("undefined", table->nundefsym);
    put_number("indirect", table->nindirectsyms);
}

static void describe_dyld_info(const void *command) {
    const struct dyld_info_command *info = command;
    put_number("rebase_bytes", info->rebase.size);
    put_number("bind_bytes", info->bind.size);
    put_number("weak_bind_bytes", info->weak_bind.size);
    put_number("lazy_bind_bytes", info->lazy_bind.size);
    put_number("export_bytes", info->exports.size);
}

static void describe_versions(uint32_t min_os, uint32_t sdk) {
    put_after("min_os", "min os ", version_text(min_os).text);
    put_after("sdk", "sdk ", version_text(sdk).text);
}

static void describe_build(const void *command) {
    const struct build_version_command *build = command;
    put_text("platform", macho_platform_name(build->platform));
    describe_versions(build->minos, build->sdk);
}

static void describe_minimum(const void *command) {
    const struct version_min_command *minimum = command;
    describe_versions(minimum->version, minimum->sdk);
}

static void describe_uuid([[maybe_unused]] const void *command) { show_uuid(); }

static void describe_entry([[maybe_unused]] const void *command) {
    const struct macho *macho = &context.program->macho;
    put_address("entry", macho->preferred_address + macho->entry_offset);
    put_number("stack_size", (int64_t)macho->stack_size);
}

#define COMMAND(cmd, describe) {cmd, #cmd, describe}

// Only a command whose size macho_parse has checked may have a description.
static const struct known_command {
    uint32_t cmd;
    const char *name;
    void (*describe)(const void *command);
} known_commands[] = {
    COMMAND(LC_SEGMENT_64, describe_segment),
    COMMAND(LC_SYMTAB, describe_symbols),
    COMMAND(LC_DYSYMTAB, describe_symbol_groups),
    COMMAND(LC_LOAD_DYLIB, describe_library),
    COMMAND(LC_LOAD_WEAK_DYLIB, describe_library),
    COMMAND(LC_REEXPORT_DYLIB, describe_library),
    COMMAND(LC_LOAD_UPWARD_DYLIB, describe_library),
    COMMAND(LC_ID_DYLIB, describe_library),
    COMMAND(LC_LOAD_DYLINKER, describe_string),
    COMMAND(LC_ID_DYLINKER, describe_string),
    COMMAND(LC_RPATH, describe_string),
    COMMAND(LC_DYLD_ENVIRONMENT, describe_string),
    COMMAND(LC_SUB_FRAMEWORK, describe_string),
    COMMAND(LC_SUB_UMBRELLA, describe_string),
    COMMAND(LC_SUB_CLIENT, describe_string),
    COMMAND(LC_SUB_LIBRARY, describe_string),
    COMMAND(LC_DYLD_INFO, describe_dyld_info),
    COMMAND(LC_DYLD_INFO_ONLY, describe_dyld_info),
    COMMAND(LC_DYLD_CHAINED_FIXUPS, describe_data),
    COMMAND(LC_DYLD_EXPORTS_TRIE, describe_data),
    COMMAND(LC_FUNCTION_STARTS, describe_data),
    COMMAND(LC_DATA_IN_CODE, describe_data),
    COMMAND(LC_CODE_SIGNATURE, describe_data),
    COMMAND(LC_SEGMENT_SPLIT_INFO, describe_data),
    COMMAND(LC_BUILD_VERSION, describe_build),
    COMMAND(LC_VERSION_MIN_MACOSX, describe_minimum),
    COMMAND(LC_VERSION_MIN_IPHONEOS, describe_minimum),
    COMMAND(LC_VERSION_MIN_TVOS, describe_minimum),
    COMMAND(LC_VERSION_MIN_WATCHOS, describe_minimum),
    COMMAND(LC_UUID, describe_uuid),
    COMMAND(LC_MAIN, describe_entry),
    COMMAND(LC_UNIXTHREAD, describe_entry),
    COMMAND(LC_ROUTINES_64, nullptr),
    COMMAND(LC_ENCRYPTION_INFO_64, nullptr),
    COMMAND(LC_DYLIB_CODE_SIGN_DRS, nullptr),
    {0x2a, "LC_SOURCE_VERSION"},
    {0x2d, "LC_LINKER_OPTION"},
    {0x2e, "LC_LINKER_OPTIMIZATION_HINT"},
    {0x31, "LC_NOTE"},
};

static void show_command(const struct load_command *command) {
    enum { NAME_WIDTH = 22 };
    char number[sizeof "0x12345678"];
    sprintf(number, "0x%X", command->cmd);
    struct known_command known = {command->cmd, number};
    for (size_t i = 0; i < COUNT_OF(known_commands); i++)
        if (known_commands[i].cmd == command->cmd)
            known = known_commands[i];
    begin_row();
    put_column("command", known.name, NAME_WIDTH);
    if (known.describe)
        known.describe(command);
    put_number("command_size", command->cmdsize);
    end_group();
}

bool show_load_commands() {
    const struct mach_header *header = context.program->macho.header;
    begin_list("load_commands");
    for (const void *command = nullptr; (command = macho_next_command(header, command));)
        show_command(command);
    end_group();
    return true;
}

bool show_segments() {
    begin_list("segments");
    FOR_EACH_SEGMENT (segment, &context.program->macho) {
        begin_row();
        describe_segment(segment);
        begin_list("sections");
        FOR_EACH_SECTION (section, segment) {
            begin_row();
            put_column("name", name_text(section->sectname).text, 16);
            put_address("address", section->addr);
            put_number("size", (int64_t)section->size);
            end_group();
        }
        end_group();
        end_group();
    }
    end_group();
    return true;
}
