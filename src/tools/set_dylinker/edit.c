#include "tools/set_dylinker/edit.h"

#include "loader/support/report.h"
#include "macho/commands.h"
#include "macho/signature.h"

enum { COMMAND_ALIGNMENT = 8 };

static const struct segment_command *header_segment(const struct macho *macho) {
    return macho_segment_containing(macho, macho->preferred_address);
}

// The load commands may grow into the zeros between them and the first contents.
static size_t free_header_bytes(const struct macho *macho) {
    uint64_t limit = header_segment(macho)->filesize;
    if (limit > sizeof *macho->header + MACHO_MAX_COMMAND_BYTES)
        limit = sizeof *macho->header + MACHO_MAX_COMMAND_BYTES;
    FOR_EACH_SEGMENT (segment, macho)
        FOR_EACH_SECTION (section, segment)
            if (section->offset && section->size && section->offset < limit)
                limit = section->offset;
    const uint8_t *bytes = (const uint8_t *)macho->header;
    size_t used = sizeof *macho->header + macho->header->sizeofcmds, end = used;
    while (end < limit && !bytes[end])
        end++;
    return end - used;
}

static bool rewrite_command(const struct macho *macho, const char *path) {
    struct mach_header *header = (struct mach_header *)macho->header;
    struct string_command *command = (void *)macho_next_of(header, LC_LOAD_DYLINKER, nullptr);
    uint32_t old_size = command->cmdsize;
    uint32_t size = (sizeof *command + strlen(path) + COMMAND_ALIGNMENT) & -COMMAND_ALIGNMENT;
    size_t room = (old_size + free_header_bytes(macho)) & -COMMAND_ALIGNMENT;
    if (size > room)
        return fail("the header has room for a path of %zu bytes, and this one has %zu; use a "
                    "shorter path, or link with -Wl,-headerpad,0x1000",
                    room - sizeof *command - 1, strlen(path));

    uint8_t *start = (uint8_t *)command, *end = (uint8_t *)(header + 1) + header->sizeofcmds;
    memmove(start + size, start + old_size, (size_t)(end - start) - old_size);
    if (size < old_size)
        memset(end - (old_size - size), 0, old_size - size);
    memset(start, 0, size);
    *command = (struct string_command){LC_LOAD_DYLINKER, size, sizeof *command};
    memcpy(command + 1, path, strlen(path) + 1);
    header->sizeofcmds += size - old_size;
    return true;
}

static bool edit_slice(struct bytes slice, const char *path, bool *changed) {
    struct macho macho;
    struct macho_error error;
    if (!macho_parse(slice, slice.size, &macho, &error))
        return fail("%s", error.text);
    if (macho.header->filetype != MH_EXECUTE || !macho.dylinker)
        return fail("it has no LC_LOAD_DYLINKER, as it is not a dynamically linked program");
    if (strcmp(macho_string(&macho, macho.dylinker), path) == 0)
        return true;
    // The edit would then move, or write over, something that is not a load command.
    if (header_segment(&macho)->fileoff ||
        macho_name_is(header_segment(&macho)->segname, "__LINKEDIT"))
        return fail("malformed mach-o file: its header is not in a segment of code");

    struct file_range range = macho.tables[MACHO_SIGNATURE];
    struct bytes signature = {slice.start + range.offset, range.size};
    if (signature.size && !signature_blob(signature, SIGNATURE_CODE_DIRECTORY).size)
        return fail("its signature is damaged; sign it again first");
    if (signature.size && !signature_is_ad_hoc(signature))
        return fail("it is signed with a certificate, and the change would break that signature; "
                    "sign it ad hoc first, as with rcodesign sign");
    if (!rewrite_command(&macho, path))
        return false;
    *changed = true;
    return !signature.size ||
           signature_rehash_pages(signature, (struct bytes){slice.start, range.offset}, &error) ||
           fail("its signature cannot be kept valid: %s", error.text);
}

bool set_dylinker(const struct macho_file *contents, uint8_t *bytes, const char *path,
                  bool *changed) {
    bool found = false;
    for (unsigned i = 0; i < contents->slice_count; i++) {
        const struct macho_slice *slice = &contents->slices[i];
        if (slice->arch.type != CPU_TYPE_X86_64 && slice->arch.type != CPU_TYPE_ARM64)
            continue;
        found = true;
        if (slice->offset % macho_page_size(slice->arch.type))
            return fail("malformed fat file: a slice is not page aligned");
        if (!edit_slice((struct bytes){bytes + slice->offset, slice->size}, path, changed))
            return contents->fat && fail_prefix("%s: ", macho_arch_name(slice->arch));
    }
    return found || fail("it has no x86_64 or arm64 code");
}
