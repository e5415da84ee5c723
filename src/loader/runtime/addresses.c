// The calls that ask what lies at an address. None takes a lock or allocates.
#include "loader/built_in.h"
#include "loader/runtime/snapshot.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"
#include "macho/symbols.h"
#include "mydyld/dyld.h"

#include <unwind.h>

extern const char __ehdr_start[], _etext[], _end[];

struct exact_export {
    uintptr_t address;
    const char *name;
};

static bool is_other_export(void *context, const char *name, [[maybe_unused]] size_t length,
                            const struct macho_export *entry) {
    struct exact_export *wanted = context;
    if (entry->value == wanted->address && name[0] == '_' && !strchr(name, '$'))
        wanted->name = name;
    return !wanted->name;
}

// The built-in libraries share our own text and data. An address there belongs to the library that
// exports the function or variable around it, and otherwise to libSystem.
static const struct image *built_in_at(const struct snapshot *snapshot, const void *address,
                                       struct exact_export *found) {
    if ((const char *)address < __ehdr_start || (const char *)address >= _end)
        return nullptr;
    void *function = (const char *)address < _etext
                         ? _Unwind_FindEnclosingFunction((char *)address + 1)
                         : nullptr;
    *found = (struct exact_export){(uintptr_t)(function ? function : address)};
    const struct image *libsystem = nullptr;
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct image *image = snapshot->listed[i];
        if (image->source != IMAGE_BUILT_IN)
            continue;
        if (!visit_built_in_exports(image, is_other_export, found))
            return image;
        libsystem = strcmp(image->path, LIBSYSTEM_PATH) == 0 ? image : libsystem;
    }
    return libsystem;
}

static const struct image *image_at(const struct snapshot *snapshot, const void *address) {
    const struct image *image = snapshot_image_at(snapshot, address);
    return image ? image : built_in_at(snapshot, address, &(struct exact_export){});
}

static const char *without_underscore(const char *name) { return name + (name[0] == '_'); }

static void name_address(const struct image *image, const void *address,
                         struct darwin_dl_info *info) {
    const struct macho *macho = &image->macho;
    if (address == macho->header) {
        info->dli_sname = "__dso_handle";
        info->dli_saddr = (void *)address;
        return;
    }
    const struct nlist *symbol =
        macho_nearest_symbol(macho, (uintptr_t)address - macho_slide(macho));
    // The header's symbol claims the first section, where a stripped program has no other.
    if (symbol && symbol->n_value != macho->preferred_address) {
        info->dli_sname = without_underscore(macho_symbol_name(macho, symbol));
        info->dli_saddr = macho_at(macho, symbol->n_value);
    }
}

int darwin_dladdr(const void *address, struct darwin_dl_info *info) {
    READ_SNAPSHOT(snapshot);
    struct exact_export built_in = {};
    const struct image *image = snapshot_image_at(snapshot, address);
    if (!info || (!image && !(image = built_in_at(snapshot, address, &built_in))))
        return 0;
    *info = (struct darwin_dl_info){image->path, image->macho.header};
    if (built_in.name) {
        info->dli_sname = without_underscore(built_in.name);
        info->dli_saddr = (void *)built_in.address;
    } else if (built_in.address) {
        // A built-in library's header lies nowhere near its code, so an offset from that would mean
        // nothing. One from here is what addr2line takes.
        info->dli_sname = "mydyld";
        info->dli_saddr = (void *)__ehdr_start;
    } else {
        name_address(image, address, info);
    }
    return 1;
}

int darwin_traced_dladdr(const void *address, struct darwin_dl_info *info) {
    TRACE(TRACE_APIS, "dladdr(%p, %p)", address, (void *)info);
    return darwin_dladdr(address, info);
}

const void *darwin_dyld_image_header_containing_address(const void *address) {
    READ_SNAPSHOT(snapshot);
    const struct image *image = image_at(snapshot, address);
    return image ? image->macho.header : nullptr;
}

const char *darwin_dyld_image_path_containing_address(const void *address) {
    READ_SNAPSHOT(snapshot);
    const struct image *image = image_at(snapshot, address);
    return image ? image->path : nullptr;
}

int darwin__dyld_image_containing_address(const void *address) {
    return darwin_dyld_image_header_containing_address(address) != nullptr;
}

static const void *readable_section(const struct macho *macho, const char *name, uintptr_t *size) {
    const struct section *section = macho_section_named(macho->header, "__TEXT", name);
    *size = section ? section->size : 0;
    return section ? macho_at(macho, section->addr) : nullptr;
}

int darwin__dyld_find_unwind_sections(const void *address,
                                      struct darwin_dyld_unwind_sections *out) {
    READ_SNAPSHOT(snapshot);
    const struct image *image = snapshot_image_at(snapshot, address);
    if (!image)
        return 0;
    out->mh = image->macho.header;
    out->dwarf_section = readable_section(&image->macho, "__eh_frame", &out->dwarf_section_length);
    out->compact_unwind_section =
        readable_section(&image->macho, "__unwind_info", &out->compact_unwind_section_length);
    return 1;
}

struct image_uuid_offset {
    uint8_t uuid[16];
    uint64_t offset;
    const void *header;
};

void darwin__dyld_images_for_addresses(unsigned count, const void *const *addresses,
                                       struct image_uuid_offset *results) {
    READ_SNAPSHOT(snapshot);
    for (unsigned i = 0; i < count; i++) {
        const struct image *image = image_at(snapshot, addresses[i]);
        results[i] = (struct image_uuid_offset){};
        if (!image)
            continue;
        memcpy(results[i].uuid, image->macho.uuid, sizeof results[i].uuid);
        results[i].offset = (uintptr_t)addresses[i] - image_base(image);
        results[i].header = image->macho.header;
    }
}

int darwin__dyld_is_memory_immutable(const void *address, size_t size) {
    if ((const char *)address >= __ehdr_start && (const char *)address < _etext)
        return size <= (size_t)(_etext - (const char *)address);
    READ_SNAPSHOT(snapshot);
    const struct image *image = snapshot_image_at(snapshot, address);
    if (!image || !(image->from_launch || image->permanent))
        return 0;
    uint64_t unslid = (uintptr_t)address - macho_slide(&image->macho);
    const struct segment_command *segment = macho_segment_containing(&image->macho, unslid);
    return !(segment->initprot & VM_PROT_WRITE) &&
           range_fits(unslid - segment->vmaddr, size, segment->vmsize);
}
