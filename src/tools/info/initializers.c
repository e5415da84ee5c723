#include "tools/info/initializers.h"

#include "macho/commands.h"

bool has_initializers(const struct image *image) {
    const struct macho *macho = &image->macho;
    return macho->init_routine || macho_has_section_type(macho, S_MOD_INIT_FUNC_POINTERS) ||
           macho_has_section_type(macho, S_INIT_FUNC_OFFSETS);
}

static bool add_initializer(const struct image *image, struct pointer function,
                            address_list *functions) {
    const struct segment_command *segment = segment_at(image, function.value);
    if (function.import == NO_IMPORT && !(segment && segment->initprot & VM_PROT_EXECUTE))
        return fail_malformed(image, "malformed mach-o file: an initializer does not point within "
                                     "an executable segment");
    APPEND(functions, function.value);
    return true;
}

static struct pointer entry_at(const struct contents *contents, unsigned type, uint64_t address) {
    if (type == S_MOD_INIT_FUNC_POINTERS)
        return pointer_at(contents, address);
    struct reader offset = reader_at(bytes_at(contents->image, address), 0);
    uint64_t function = contents->image->macho.preferred_address + read_integer(&offset, 4);
    return (struct pointer){.value = function, .import = NO_IMPORT};
}

static bool read_sections(const struct contents *contents, unsigned type, address_list *functions) {
    const struct image *image = contents->image;
    uint64_t entry_size = type == S_INIT_FUNC_OFFSETS ? 4 : 8, room = file_bytes(image);
    FOR_EACH_SEGMENT (segment, &image->macho) {
        FOR_EACH_SECTION (section, segment) {
            if (section_type(section) != type)
                continue;
            if (section->size > room)
                return fail_malformed(image, "malformed mach-o file: initializer sections overlap");
            room -= section->size;
            for (uint64_t at = 0; at < section->size; at += entry_size)
                if (!add_initializer(image, entry_at(contents, type, section->addr + at),
                                     functions))
                    return false;
        }
    }
    return true;
}

bool read_initializers(const struct contents *contents, address_list *functions) {
    struct pointer routine = {.value = contents->image->macho.init_routine, .import = NO_IMPORT};
    return (!routine.value || add_initializer(contents->image, routine, functions)) &&
           read_sections(contents, S_MOD_INIT_FUNC_POINTERS, functions) &&
           read_sections(contents, S_INIT_FUNC_OFFSETS, functions);
}
