#include "loader/interpose.h"

#include "loader/bind.h"
#include "loader/support/report.h"
#include "macho/commands.h"
#include "mydyld/loader.h"

// Each bind is compared with every tuple, and each section costs a walk of its image's fixups.
enum { MAX_TUPLES = 16384, MAX_SECTIONS_PER_IMAGE = 16 };

struct interposer {
    struct interposing_tuple tuple;
    const struct image *image;
    const char *name;
};

static LIST(struct interposer) interposers;
size_t interposer_count; // stays 0 while they are collected, so that tuples hold the originals

// Everyone reaches the last interposer, each interposer the one before it, and the first the
// original.
uintptr_t find_interposer(uintptr_t address, const struct image *asker) {
    uintptr_t result = address;
    for (size_t i = 0; i < interposer_count; i++) {
        const struct interposer *interposer = &interposers.items[i];
        if (interposer->tuple.original != address)
            continue;
        if (interposer->image == asker)
            break;
        result = interposer->tuple.replacement;
    }
    return result;
}

void *loader_interposed(void *function) {
    return (void *)interposed_address((uintptr_t)function, nullptr);
}

// The tuples are pointers, so their values are whatever the image's fixups will make them.
struct tuple_reader {
    struct fixup_observer observer;
    uint64_t section_start, section_size;
    struct interposer *first;
};

static void read_tuple_half(struct fixup_observer *self, const struct fixup *fixup) {
    const struct tuple_reader *reader = (struct tuple_reader *)self;
    uint64_t offset = fixup->place - reader->section_start;
    if (offset >= reader->section_size)
        return;
    struct interposer *interposer = &reader->first[offset / sizeof(struct interposing_tuple)];
    if (offset % sizeof(struct interposing_tuple) == 0) {
        interposer->tuple.replacement = fixup->value;
    } else {
        interposer->tuple.original = fixup->value;
        interposer->name = fixup->binding ? fixup->binding->import.name : "";
    }
}

static bool collect_section(struct image *image, const struct section *section) {
    size_t count = section->size / sizeof(struct interposing_tuple);
    if (!count)
        return true;
    if (interposers.count + count > MAX_TUPLES)
        return fail("'%s' (more than %d interposing tuples)", image->path, MAX_TUPLES);
    if (!LIST_RESERVE(&interposers, interposers.count + count))
        return false;
    struct tuple_reader reader = {{.fixup = read_tuple_half},
                                  section->addr - image->macho.preferred_address,
                                  count * sizeof(struct interposing_tuple),
                                  interposers.items + interposers.count};
    memset(reader.first, 0, count * sizeof *reader.first);
    if (!evaluate_fixups(image, &reader.observer))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct interposer found = reader.first[i];
        if (!found.tuple.original || !found.tuple.replacement)
            continue;
        found.image = image;
        interposers.items[interposers.count++] = found;
        image->interposes = true;
        TRACE(TRACE_INTERPOSING,
              "%s has interposed '%s' to replacing binds to 0x%08lX with 0x%08lX",
              image_leaf(image), found.name, (unsigned long)found.tuple.original,
              (unsigned long)found.tuple.replacement);
    }
    return true;
}

static bool holds_tuples(const struct segment_command *segment, const struct section *section) {
    if (!segment_is_mapped(segment) || section->size > segment->filesize)
        return false;
    return section_type(section) == S_INTERPOSING ||
           (macho_name_is(section->sectname, "__interpose") &&
            (!strncmp(segment->segname, "__DATA", 6) || !strncmp(segment->segname, "__AUTH", 6)));
}

static bool collect_image(struct image *image) {
    unsigned sections = 0;
    FOR_EACH_SEGMENT (segment, &image->macho) {
        FOR_EACH_SECTION (section, segment) {
            if (!holds_tuples(segment, section))
                continue;
            if (++sections > MAX_SECTIONS_PER_IMAGE)
                return fail("'%s' (more than %d interposing sections)", image->path,
                            MAX_SECTIONS_PER_IMAGE);
            if (!collect_section(image, section))
                return false;
        }
    }
    return true;
}

bool collect_interposers() {
    interposers.count = interposer_count = 0;
    for (size_t i = 0; i < images.count; i++) {
        struct image *image = images.items[i];
        if (image->macho.header->filetype == MH_DYLIB && !image->is_system && !collect_image(image))
            return false;
    }
    interposer_count = interposers.count;
    return true;
}
