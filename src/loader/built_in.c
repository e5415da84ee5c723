#include "loader/built_in.h"

#include "exports/index.h"
#include "loader/context.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"
#include "macho/name_hash.h"

#define LIBRARY_VERSION MACHO_VERSION(1, 0)
#define LIBSYSTEM_VERSION MACHO_VERSION(1351, 0)

static void *append_command(struct mach_header *header, uint32_t cmd, size_t size) {
    struct load_command *command = (void *)((uint8_t *)(header + 1) + header->sizeofcmds);
    *command = (struct load_command){cmd, (uint32_t)(size + 7) & ~7U};
    header->ncmds++;
    header->sizeofcmds += command->cmdsize;
    return command;
}

static void append_library(struct mach_header *header, uint32_t cmd, const char *name) {
    struct dylib_command *command = append_command(header, cmd, sizeof *command + strlen(name) + 1);
    command->name_offset = sizeof *command;
    command->compatibility_version = LIBRARY_VERSION;
    command->current_version = strcmp(name, LIBSYSTEM_PATH) ? LIBRARY_VERSION : LIBSYSTEM_VERSION;
    strcpy((char *)(command + 1), name);
}

static void write_commands(struct mach_header *header, const char *name, uint64_t reexports) {
    struct segment_command *text = append_command(header, LC_SEGMENT_64, sizeof *text);
    strcpy(text->segname, "__TEXT");
    text->initprot = text->maxprot = VM_PROT_READ | VM_PROT_EXECUTE;

    struct uuid_command *uuid = append_command(header, LC_UUID, sizeof *uuid);
    uint64_t halves[2] = {hash_name(name, strlen(name)), hash_name(name, strlen(name) + 1)};
    memcpy(uuid->uuid, halves, sizeof halves);

    struct build_version_command *build = append_command(header, LC_BUILD_VERSION, sizeof *build);
    build->platform = PLATFORM_MACOS;
    build->minos = build->sdk = SYSTEM_VERSION;

    append_library(header, LC_ID_DYLIB, name);
    for (int i = 0; i < export_library_count; i++)
        if (reexports >> i & 1)
            append_library(header, LC_REEXPORT_DYLIB, export_strings + export_libraries[i].path);
    if (strcmp(name, LIBSYSTEM_PATH) != 0)
        append_library(header, LC_LOAD_DYLIB, LIBSYSTEM_PATH);
    text->vmsize = text->filesize = sizeof *header + header->sizeofcmds;
}

struct image *image_add_built_in(const char *install_name, int number) {
    enum { ROOM_FOR_FIXED_COMMANDS = 320, ROOM_PER_REEXPORT = 256 };
    uint64_t reexports = number == EXPORT_NONE ? 0 : export_libraries[number].reexports;
    size_t size = ROOM_FOR_FIXED_COMMANDS + strlen(install_name) +
                  ROOM_PER_REEXPORT * (size_t)__builtin_popcountll(reexports);
    struct mach_header *header = loader_allocate(size);
    if (!header)
        return nullptr;
    struct macho_arch arch = context.processor.type == CPU_TYPE_ARM64 ? macho_arm64 : macho_x86_64;
    *header = (struct mach_header){MH_MAGIC_64, arch.type, arch.subtype, MH_DYLIB,
                                   .flags = MH_DYLDLINK | MH_TWOLEVEL};
    write_commands(header, install_name, reexports);

    struct macho macho;
    struct macho_error error;
    if (!macho_parse((struct bytes){(uint8_t *)header, size}, size, &macho, &error))
        halt("%s: %s", install_name, error.text);
    macho.span = size;
    struct image *image =
        image_add(install_name, &macho, number == EXPORT_NONE ? IMAGE_LACKING : IMAGE_BUILT_IN,
                  (struct file_identity){});
    if (!image) {
        loader_free(header);
        return nullptr;
    }
    image->built_in = number;
    image->is_system = true;
    return image;
}

static enum export_arch export_arch() {
    return context.processor.type == CPU_TYPE_ARM64 ? EXPORT_ARM64 : EXPORT_X86_64;
}

// A tool has no code behind the index, and only needs addresses that differ.
static struct macho_export built_in_export(int number) {
    uintptr_t address = inspecting() ? (uintptr_t)&export_entries[number]
                                     : context.services->export_address(number);
    return (struct macho_export){EXPORT_ABSOLUTE, address};
}

bool find_built_in_export(const struct image *image, const char *name, struct macho_export *found) {
    int number = export_find(image->built_in, name, export_arch());
    if (number != EXPORT_NONE)
        *found = built_in_export(number);
    return number != EXPORT_NONE;
}

bool visit_built_in_exports(const struct image *image, macho_export_visitor *visit,
                            void *visitor_context) {
    for (int number = 0; number < export_entry_count; number++) {
        const struct export_entry *entry = &export_entries[number];
        if (entry->library != image->built_in || !(entry->arches & export_arch()))
            continue;
        const char *name = export_strings + entry->name;
        struct macho_export found = built_in_export(number);
        if (!visit(visitor_context, name, strlen(name), &found))
            return false;
    }
    return true;
}
