// mydyld-set-dylinker: points a program's LC_LOAD_DYLINKER at a loader. It edits a private mapping,
// and replaces the file only once every slice has been dealt with.
#include "loader/image_file.h"
#include "loader/support/report.h"
#include "macho/commands.h"
#include "macho/signature.h"
#include "tools/replace_file.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#define TOOL_NAME "mydyld-set-dylinker"

enum { STATUS_USAGE = 2 };

static const char usage[] =
    "usage: mydyld-set-dylinker PATH FILE\n"
    "\n"
    "Makes PATH the dynamic linker of the program FILE, in each of its 64-bit slices. An ad-hoc\n"
    "signature stays valid. macOS launches a program only if PATH is /usr/lib/dyld.\n";

// The load commands may grow into the zeros between them and the first contents.
static size_t free_header_bytes(const struct macho *macho) {
    uint64_t limit = macho_segment_containing(macho, macho->preferred_address)->filesize;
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
    struct string_command *command = (void *)macho_next_of(header, LC_LOAD_DYLINKER, NULL);
    uint32_t old_size = command->cmdsize, size = (sizeof *command + strlen(path) + 1 + 7) & ~7U;
    size_t room = (old_size + free_header_bytes(macho)) & ~(size_t)7;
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

static bool edit_slices(const struct macho_file *contents, const uint8_t *bytes, const char *path,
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

static bool edit_file(struct image_file *file, const char *path) {
    struct macho_error error;
    if (!image_file_identify(file, &error))
        return fail("%s", image_file_is_macho(file) ? error.text : "not a Mach-O file");
    size_t size = file->identity.size;
    struct stat status;
    uint8_t *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file->fd, 0);
    if (bytes == MAP_FAILED || fstat(file->fd, &status))
        return fail("%s", strerror(errno));
    bool changed = false;
    if (!edit_slices(&file->contents, bytes, path, &changed))
        return false;
    return !changed || replace_file(file->real_path, (struct bytes){bytes, size}, &status) ||
           fail("it cannot be replaced: %s", strerror(errno));
}

int main(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        return fputs(usage, stdout) < 0;
    if (strcmp(first, "--version") == 0)
        return puts(TOOL_NAME " " MYDYLD_VERSION) < 0;
    if (argc != 3 || !first[0] || first[0] == '-') {
        fputs(usage, stderr);
        return STATUS_USAGE;
    }
    signal(SIGXFSZ, SIG_IGN); // so that the write fails, and is cleaned up
    struct image_file file;
    int problem = image_file_open(&file, argv[2]);
    if (problem)
        fail("%s", describe_open_error(problem));
    else if (strlen(first) >= PATH_MAX)
        fail("the path is longer than %d bytes", PATH_MAX - 1);
    else if (edit_file(&file, first))
        return EXIT_SUCCESS;
    complain(TOOL_NAME, argv[2], failure_text());
    return EXIT_FAILURE;
}
