// getsectiondata and its kin. They take any header that the program hands them, loaded or not.
#include "loader/context.h"
#include "loader/image.h"
#include "macho/commands.h"
#include "mydyld/dyld.h"

intptr_t darwin__dyld_get_image_slide(const void *header) {
    const struct mach_header *checked = header;
    if (checked->magic != MH_MAGIC_64)
        return 0;
    FOR_EACH_COMMAND (segment_command, segment, checked, LC_SEGMENT_64)
        if (segment->filesize && segment_is_mapped(segment))
            return (intptr_t)((uintptr_t)header - segment->vmaddr);
    return 0;
}

static uint8_t *slid(const void *header, uint64_t address) {
    return (uint8_t *)(address + (uintptr_t)darwin__dyld_get_image_slide(header));
}

// The section's own segment name counts: an object file has one nameless segment for them all.
const struct section *darwin_getsectbynamefromheader_64(const struct mach_header *header,
                                                        const char *segment_name,
                                                        const char *name) {
    FOR_EACH_COMMAND (segment_command, segment, header, LC_SEGMENT_64)
        FOR_EACH_SECTION (section, segment)
            if (macho_name_is(section->sectname, name) &&
                macho_name_is(section->segname, segment_name))
                return section;
    return nullptr;
}

uint8_t *darwin_getsectiondata(const void *header, const char *segment, const char *name,
                               unsigned long *size) {
    const struct section *section = darwin_getsectbynamefromheader_64(header, segment, name);
    *size = section ? section->size : 0;
    return section ? slid(header, section->addr) : nullptr;
}

uint8_t *darwin_getsegmentdata(const void *header, const char *name, unsigned long *size) {
    const struct segment_command *segment = macho_segment_named(header, name);
    *size = segment ? segment->vmsize : 0;
    return segment ? slid(header, segment->vmaddr) : nullptr;
}

// The older calls return addresses that are not slid.
char *darwin_getsectdatafromheader_64(const void *header, const char *segment, const char *name,
                                      uint64_t *size) {
    const struct section *section = darwin_getsectbynamefromheader_64(header, segment, name);
    *size = section ? section->size : 0;
    return section ? (char *)section->addr : nullptr;
}

char *darwin_getsectdata(const char *segment, const char *name, uint64_t *size) {
    return darwin_getsectdatafromheader_64(context.program->macho.header, segment, name, size);
}

const struct section *darwin_getsectbyname(const char *segment, const char *name) {
    return darwin_getsectbynamefromheader_64(context.program->macho.header, segment, name);
}

const struct segment_command *darwin_getsegbyname(const char *name) {
    return macho_segment_named(context.program->macho.header, name);
}

static unsigned long end_of_section(const char *segment, const char *name) {
    const struct section *section = darwin_getsectbyname(segment, name);
    return section ? section->addr + section->size : 0;
}

unsigned long darwin_get_etext() { return end_of_section("__TEXT", "__text"); }
unsigned long darwin_get_edata() { return end_of_section("__DATA", "__data"); }

unsigned long darwin_get_end() {
    return context.program->macho.preferred_address + context.program->macho.span;
}

struct section_info {
    void *start;
    size_t size;
};

struct section_info darwin__dyld_lookup_section_info(const void *header,
                                                     [[maybe_unused]] const void *token,
                                                     unsigned kind) {
    static const char names[][17] = {"__swift5_protos",  "__swift5_proto",   "__swift5_types",
                                     "__swift5_replace", "__swift5_replac2", "__swift5_acfuncs",
                                     "__objc_imageinfo", "__objc_selrefs",   "__objc_msgrefs",
                                     "__objc_classrefs", "__objc_superrefs", "__objc_protorefs",
                                     "__objc_classlist", "__objc_nlclslist", "__objc_stublist",
                                     "__objc_catlist",   "__objc_catlist2",  "__objc_nlcatlist",
                                     "__objc_protolist", "__objc_fork_ok",   "__objc_rawisa"};
    if (kind >= sizeof names / sizeof *names)
        return (struct section_info){nullptr, SIZE_MAX};
    const struct section *section = macho_section_named(header, "*", names[kind]);
    return section ? (struct section_info){slid(header, section->addr), section->size}
                   : (struct section_info){};
}
