// mydyld-set-dylinker: points a program's LC_LOAD_DYLINKER at a loader. It edits a private mapping,
// and replaces the file only once every slice has been dealt with.
#include "loader/image_file.h"
#include "loader/support/report.h"
#include "tools/output.h"
#include "tools/replace_file.h"
#include "tools/set_dylinker/edit.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#define TOOL_NAME "mydyld-set-dylinker"

enum { STATUS_USAGE = 2 };

static const char usage[] =
    "usage: mydyld-set-dylinker PATH FILE\n"
    "\n"
    "Makes PATH the dynamic linker of the program FILE, in each of its 64-bit slices. An ad-hoc\n"
    "signature stays valid. macOS launches a program only if PATH is /usr/lib/dyld.\n";

static bool edit_file(struct image_file *file, const char *path) {
    struct macho_error error;
    if (!image_file_identify(file, &error))
        return fail("%s", image_file_is_macho(file) ? error.text : "not a Mach-O file");
    size_t size = file->identity.size;
    struct stat status;
    uint8_t *bytes = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file->fd, 0);
    if (bytes == MAP_FAILED || fstat(file->fd, &status))
        return fail("%s", strerror(errno));
    bool changed = false;
    if (!set_dylinker(&file->contents, bytes, path, &changed))
        return false;
    return !changed || replace_file(file->real_path, (struct bytes){bytes, size}, &status) ||
           fail("it cannot be replaced: %s", strerror(errno));
}

int main(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        print_and_exit(TOOL_NAME, usage);
    if (strcmp(first, "--version") == 0)
        print_and_exit(TOOL_NAME, TOOL_NAME " " MYDYLD_VERSION "\n");
    if (argc != 3 || !first[0] || first[0] == '-') {
        fputs(usage, stderr);
        return STATUS_USAGE;
    }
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
