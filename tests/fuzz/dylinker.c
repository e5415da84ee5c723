// mydyld-set-dylinker's edit. It may refuse a file, but one that it accepts stays sound, and
// changes only in its load commands and its signature.
#include "input.h"
#include "macho/macho.h"
#include "macho/signature.h"
#include "tools/set_dylinker/edit.h"

enum { LONGEST_PATH = 300 };

static struct macho_error error;

static bool same_between(struct bytes before, struct bytes after, uint64_t start, uint64_t end) {
    return start <= end && memcmp(before.start + start, after.start + start, end - start) == 0;
}

static void check_slice(struct bytes before, struct bytes after, const char *path) {
    struct macho old, new;
    REQUIRE(macho_parse(before, before.size, &old, &error));
    REQUIRE(macho_parse(after, after.size, &new, &error));
    REQUIRE(strcmp(macho_string(&new, new.dylinker), path) == 0);
    REQUIRE(new.header->ncmds == old.header->ncmds && new.entry_offset == old.entry_offset);
    if (same_between(before, after, 0, after.size))
        return;

    uint64_t old_end = macho_commands_size(before), new_end = macho_commands_size(after);
    for (uint64_t taken = old_end; taken < new_end; taken++)
        REQUIRE(before.start[taken] == 0);
    struct file_range signature = new.tables[MACHO_SIGNATURE];
    uint64_t signature_start = signature.size ? signature.offset : after.size;
    REQUIRE(same_between(before, after, old_end > new_end ? old_end : new_end, signature_start));
    REQUIRE(same_between(before, after, signature_start + signature.size, after.size));
}

static void edit(const struct macho_file *file, struct bytes before, const char *path) {
    struct bytes after = isolate(before);
    if (set_dylinker(file, (uint8_t *)after.start, path, &(bool){false})) {
        for (unsigned i = 0; i < file->slice_count; i++) {
            const struct macho_slice *slice = &file->slices[i];
            if (slice->arch.type == CPU_TYPE_X86_64 || slice->arch.type == CPU_TYPE_ARM64)
                check_slice((struct bytes){before.start + slice->offset, slice->size},
                            (struct bytes){after.start + slice->offset, slice->size}, path);
        }
    }
    free((void *)after.start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes bytes = unpack_input(data, size);
    struct macho_file file;
    if (identify_input(bytes, &file)) {
        char path[LONGEST_PATH + 1] = "";
        edit(&file, bytes, "/d");
        edit(&file, bytes, memset(path, 'x', 1 + size % LONGEST_PATH));
    }
    free((void *)bytes.start);
    return 0;
}
