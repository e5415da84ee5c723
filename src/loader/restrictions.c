#include "loader/context.h"
#include "loader/image_file.h"
#include "loader/support/paths.h"
#include "macho/commands.h"
#include "macho/signature.h"

#include <sys/auxv.h>
#include <sys/mman.h>

static void read_signature(const struct image_file *program) {
    struct file_range range = program->macho.tables[MACHO_SIGNATURE];
    if (!range.size)
        return;
    uint64_t offset = program->slice_offset + range.offset, skipped = offset % getauxval(AT_PAGESZ);
    const uint8_t *pages = mmap(nullptr, skipped + range.size, PROT_READ, MAP_PRIVATE, program->fd,
                                (off_t)(offset - skipped));
    if (pages == MAP_FAILED) {
        context.ignores_path_variables = true; // the safe answer
        return;
    }
    struct bytes signature = {pages + skipped, range.size};
    uint32_t flags = signature_flags(signature);
    context.restricted |= (flags & CS_RESTRICT) != 0;
    context.ignores_path_variables =
        flags & CS_RUNTIME &&
        !signature_grants(signature, "com.apple.security.cs.allow-dyld-environment-variables");
    munmap((void *)pages, skipped + range.size);
}

// We never act on a setuid bit, but a Mac would, and would then restrict the process.
void decide_restrictions(const struct image_file *program) {
    context.restricted = getauxval(AT_SECURE) || program->mode & (S_ISUID | S_ISGID) ||
                         macho_section_named(program->macho.header, "__RESTRICT", "__restrict");
    read_signature(program);
    context.ignores_path_variables |= context.restricted;
}

void prune_environment(char **environment) {
    char **kept = environment;
    for (; *environment; environment++)
        if (!starts_with(*environment, "DYLD_") && !starts_with(*environment, "MYDYLD_"))
            *kept++ = *environment;
    *kept = nullptr;
}
