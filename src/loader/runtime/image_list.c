// The calls that describe the loaded images and the process.
#include "loader/context.h"
#include "loader/graph.h"
#include "loader/interpose.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/support/report.h"
#include "macho/commands.h"
#include "mydyld/dyld.h"

// Older x86_64 programs assume that they are image 0, even when libraries are inserted before them.
static const struct image *image_at_index(const struct snapshot *snapshot, uint32_t index) {
    if (index >= snapshot->count)
        return nullptr;
    const struct macho *program = &context.program->macho;
    if (settings.insert_libraries && program->header->cputype == CPU_TYPE_X86_64 &&
        program->platform.id == PLATFORM_MACOS && program->platform.min_os < MACHO_VERSION(12, 0)) {
        uint32_t position = 0;
        while (snapshot->listed[position] != context.program)
            position++;
        index = index == 0 ? position : index - (index <= position);
    }
    return snapshot->listed[index];
}

uint32_t darwin__dyld_image_count() {
    READ_SNAPSHOT(snapshot);
    TRACE(TRACE_APIS, "_dyld_image_count() => %zu", snapshot->count);
    return (uint32_t)snapshot->count;
}

const void *darwin__dyld_get_image_header(uint32_t index) {
    TRACE(TRACE_APIS, "_dyld_get_image_header(%u)", index);
    READ_SNAPSHOT(snapshot);
    const struct image *image = image_at_index(snapshot, index);
    return image ? image->macho.header : nullptr;
}

const char *darwin__dyld_get_image_name(uint32_t index) {
    TRACE(TRACE_APIS, "_dyld_get_image_name(%u)", index);
    READ_SNAPSHOT(snapshot);
    const struct image *image = image_at_index(snapshot, index);
    return image ? image->path : nullptr;
}

intptr_t darwin__dyld_get_image_vmaddr_slide(uint32_t index) {
    TRACE(TRACE_APIS, "_dyld_get_image_vmaddr_slide(%u)", index);
    READ_SNAPSHOT(snapshot);
    const struct image *image = image_at_index(snapshot, index);
    return image ? (intptr_t)macho_slide(&image->macho) : 0;
}

int darwin__dyld_get_image_uuid(const void *image, uint8_t uuid[16]) {
    const struct mach_header *header = image;
    const struct uuid_command *command =
        header->magic == MH_MAGIC_64 ? macho_next_of(header, LC_UUID, nullptr) : nullptr;
    if (command)
        memcpy(uuid, command->uuid, sizeof command->uuid);
    return command != nullptr;
}

const void *darwin__dyld_get_prog_image_header() { return context.program->macho.header; }

const void *darwin__dyld_get_dlopen_image_header(void *handle) {
    if (handle == DARWIN_RTLD_SELF)
        return darwin_dyld_image_header_containing_address(__builtin_return_address(0));
    if (handle == DARWIN_RTLD_MAIN_ONLY)
        return context.program->macho.header;
    lock_state();
    const struct image *image = image_of_handle(handle);
    const void *header = image ? image->macho.header : nullptr;
    unlock_state();
    return header;
}

int darwin_dyld_process_is_restricted() { return context.restricted; }

int darwin_dyld_has_inserted_or_interposing_libraries() {
    READ_SNAPSHOT(snapshot);
    return interposer_count || snapshot->listed[0] != context.program;
}

[[noreturn]] void darwin_dyld_stub_binder() {
    halt("dyld_stub_binder called, though every lazy pointer was bound at load");
}
