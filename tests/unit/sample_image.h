// A small x86_64 dylib, laid out in memory as it is in its file, for tests to edit.
#pragma once

#include "macho/macho.h"

enum { PAGE = 4096, BASE = 0x10000, DATA = PAGE, LINKEDIT = 2 * PAGE };

struct sample {
    struct mach_header header;
    struct segment_command text, data;
    struct section section;
    struct segment_command linkedit;
    struct dylib_command identity;
    char identity_name[8];
    struct dylib_command library;
    char library_name[8];
    struct build_version_command build;
    struct uuid_command uuid;
    struct symtab_command symtab;
    struct dysymtab_command dysymtab;
};

static union {
    struct sample commands;
    uint8_t bytes[3 * PAGE];
} sample;

static inline struct segment_command sample_segment(uint64_t offset, uint32_t protection) {
    return (struct segment_command){LC_SEGMENT_64,
                                    sizeof(struct segment_command),
                                    "",
                                    BASE + offset,
                                    PAGE,
                                    offset,
                                    PAGE,
                                    protection,
                                    protection};
}

static inline struct sample *fresh_sample() {
    memset(&sample, 0, sizeof sample);
    struct sample *image = &sample.commands;
    *image = (struct sample){{MH_MAGIC_64, CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL, MH_DYLIB, 9,
                              sizeof *image - sizeof image->header, MH_TWOLEVEL},
                             sample_segment(0, VM_PROT_READ | VM_PROT_EXECUTE),
                             sample_segment(DATA, VM_PROT_READ | VM_PROT_WRITE),
                             {"__data", "__DATA", BASE + DATA, 16},
                             sample_segment(LINKEDIT, VM_PROT_READ),
                             {LC_ID_DYLIB, 32, 24},
                             "self",
                             {LC_LOAD_DYLIB, 32, 24},
                             "other",
                             {LC_BUILD_VERSION, sizeof image->build, PLATFORM_MACOS,
                              MACHO_VERSION(13, 0), MACHO_VERSION(26, 0)},
                             {LC_UUID, sizeof image->uuid},
                             {LC_SYMTAB, sizeof image->symtab},
                             {LC_DYSYMTAB, sizeof image->dysymtab}};
    strcpy(image->text.segname, "__TEXT");
    strcpy(image->data.segname, "__DATA");
    strcpy(image->linkedit.segname, "__LINKEDIT");
    image->data.nsects = 1;
    image->data.cmdsize += sizeof image->section;
    return image;
}

static inline bool parse_sample(struct macho *macho, struct macho_error *error) {
    if (!macho_parse((struct bytes){sample.bytes, sizeof sample}, sizeof sample, macho, error))
        return false;
    macho_attach(macho, sample.bytes);
    return true;
}

// Gives a parsed sample a table, in a part of __LINKEDIT that no other uses.
static inline void set_table(struct macho *macho, enum macho_table table, struct bytes contents) {
    enum { ROOM = 256 };
    macho->tables[table] = (struct file_range){LINKEDIT + table * ROOM, contents.size};
    memcpy(sample.bytes + macho->tables[table].offset, contents.start, contents.size);
}
