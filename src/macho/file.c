#include "macho/file.h"

#include <stdio.h>

const struct macho_arch macho_x86_64 = {CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL};
const struct macho_arch macho_x86_64h = {CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H};
const struct macho_arch macho_arm64 = {CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL};

enum { ANY_SUBTYPE = CPU_SUBTYPE_BITS };

static const struct {
    struct macho_arch arch;
    char name[12];
} arch_names[] = {
    {{CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL}, "x86_64"},
    {{CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H}, "x86_64h"},
    {{CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL}, "arm64"},
    {{CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_V8}, "arm64"},
    {{CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64E}, "arm64e"},
    {{CPU_TYPE_ARM64_32, ANY_SUBTYPE}, "arm64_32"},
    {{CPU_TYPE_I386, ANY_SUBTYPE}, "i386"},
    {{CPU_TYPE_ARM, ANY_SUBTYPE}, "arm"},
    {{CPU_TYPE_POWERPC, ANY_SUBTYPE}, "ppc"},
    {{CPU_TYPE_POWERPC64, ANY_SUBTYPE}, "ppc64"},
};
enum { ARCH_NAME_COUNT = sizeof arch_names / sizeof *arch_names };

const char *macho_arch_name(struct macho_arch arch) {
    for (size_t i = 0; i < ARCH_NAME_COUNT; i++) {
        struct macho_arch known = arch_names[i].arch;
        if (known.type == arch.type &&
            (known.subtype == ANY_SUBTYPE || known.subtype == (arch.subtype & CPU_SUBTYPE_BITS)))
            return arch_names[i].name;
    }
    return "unknown";
}

bool macho_arch_named(const char *name, struct macho_arch *arch) {
    for (size_t i = 0; i < ARCH_NAME_COUNT; i++) {
        if (strcmp(arch_names[i].name, name) == 0) {
            *arch = arch_names[i].arch;
            return true;
        }
    }
    return false;
}

static bool is_thin_magic(uint32_t magic) { return magic == MH_MAGIC_64 || magic == MH_MAGIC; }

bool macho_has_magic(struct bytes prefix) {
    struct reader reader = reader_at(prefix, 0);
    uint32_t magic = read_big_endian(&reader, 4);
    if (magic == FAT_MAGIC || magic == FAT_MAGIC_64)
        return read_big_endian(&reader, 4) <= MACHO_MAX_SLICES;
    return is_thin_magic(magic) || is_thin_magic(__builtin_bswap32(magic));
}

static struct macho_arch read_arch(struct reader *reader, bool big_endian) {
    uint32_t type = big_endian ? read_big_endian(reader, 4) : read_integer(reader, 4);
    uint32_t subtype = big_endian ? read_big_endian(reader, 4) : read_integer(reader, 4);
    return (struct macho_arch){type, subtype & CPU_SUBTYPE_BITS};
}

static bool check_slice(const struct macho_file *file, const struct macho_slice *slice,
                        uint64_t file_size, struct macho_error *error) {
    const char *name = macho_arch_name(slice->arch);
    if (!range_fits(slice->offset, slice->size, file_size))
        return macho_fail(error, "truncated fat file: the %s slice extends beyond its end", name);
    if (slice->offset < MACHO_PREFIX_SIZE)
        return macho_fail(error, "malformed fat file: the %s slice overlaps the fat header", name);
    for (const struct macho_slice *other = file->slices; other < slice; other++) {
        if (other->arch.type == slice->arch.type && other->arch.subtype == slice->arch.subtype)
            return macho_fail(error, "malformed fat file: duplicate %s slices", name);
        if (slice->offset < other->offset + other->size &&
            other->offset < slice->offset + slice->size)
            return macho_fail(error, "malformed fat file: overlapping slices");
    }
    return true;
}

static bool read_fat_table(struct reader *reader, uint64_t file_size, struct macho_file *file,
                           struct macho_error *error) {
    size_t word = file->fat64 ? 8 : 4;
    file->slice_count = read_big_endian(reader, 4);
    if (file->slice_count == 0)
        return macho_fail(error, "malformed fat file: it has no slices");
    for (struct macho_slice *slice = file->slices; slice < file->slices + file->slice_count;
         slice++) {
        slice->arch = read_arch(reader, true);
        slice->offset = read_big_endian(reader, word);
        slice->size = read_big_endian(reader, word);
        read_big_endian(reader, word); // alignment
        if (reader->overrun)
            return macho_fail(error, "truncated fat file: its table extends beyond its end");
        if (!check_slice(file, slice, file_size, error))
            return false;
    }
    return true;
}

bool macho_read_file(struct bytes prefix, uint64_t file_size, struct macho_file *file,
                     struct macho_error *error) {
    if (!macho_has_magic(prefix))
        return macho_fail(error, "slice is not valid mach-o file");
    struct reader reader = reader_at(prefix, 0);
    uint32_t magic = read_big_endian(&reader, 4);
    file->fat64 = magic == FAT_MAGIC_64;
    file->fat = magic == FAT_MAGIC || file->fat64;
    if (file->fat)
        return read_fat_table(&reader, file_size, file, error);

    file->slice_count = 1;
    file->slices[0] = (struct macho_slice){read_arch(&reader, is_thin_magic(magic)), 0, file_size};
    return !reader.overrun || macho_fail(error, "truncated mach-o file: it ends within its header");
}

// Higher is better; 0 cannot run.
static int grade(struct macho_arch slice, struct macho_arch processor) {
    if (slice.type != processor.type)
        return 0;
    if (slice.type == CPU_TYPE_ARM64)
        return slice.subtype == CPU_SUBTYPE_ARM64_V8 ? 2 : slice.subtype == CPU_SUBTYPE_ARM64_ALL;
    if (slice.subtype == CPU_SUBTYPE_X86_64_H)
        return processor.subtype == CPU_SUBTYPE_X86_64_H ? 2 : 0;
    return slice.subtype == CPU_SUBTYPE_X86_64_ALL;
}

static void explain_mismatch(const struct macho_file *file, struct macho_arch processor,
                             struct macho_error *error) {
    char have[MACHO_MAX_SLICES * sizeof arch_names->name];
    char *end = have;
    for (unsigned i = 0; i < file->slice_count; i++)
        end = stpcpy(stpcpy(end, i ? "," : ""), macho_arch_name(file->slices[i].arch));
    macho_fail(error, "%s (have '%s', need '%s')",
               file->fat ? "fat file, but missing compatible architecture"
                         : "mach-o file, but is an incompatible architecture",
               have, macho_arch_name(processor.type == CPU_TYPE_X86_64 ? macho_x86_64 : processor));
}

const struct macho_slice *macho_best_slice(const struct macho_file *file,
                                           struct macho_arch processor, struct macho_error *error) {
    const struct macho_slice *best = nullptr;
    for (unsigned i = 0; i < file->slice_count; i++)
        if (grade(file->slices[i].arch, processor) > (best ? grade(best->arch, processor) : 0))
            best = &file->slices[i];
    if (!best) {
        explain_mismatch(file, processor, error);
    } else if (best->offset % macho_page_size(best->arch.type)) {
        macho_fail(error, "malformed fat file: the %s slice is not page aligned",
                   macho_arch_name(best->arch));
        return nullptr;
    }
    return best;
}
