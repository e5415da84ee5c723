// Also part of the exec shim.
#include "system/process/program_file.h"

#include "macho/file.h"
#include "system/process/path_search.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int check_slice(int descriptor, const struct macho_slice *slice) {
    struct mach_header header;
    if (pread(descriptor, &header, sizeof header, slice->offset) != sizeof header)
        return ERROR_BAD_MACH_O;
    if (header.filetype != MH_EXECUTE)
        return ENOEXEC;
    return sizeof header + header.sizeofcmds <= slice->size ? 0 : ERROR_BAD_MACH_O;
}

static int inspect_mach_o(int descriptor, struct bytes prefix, struct program_file *program) {
    const struct macho_arch arches[] = {[PROCESSOR_X86_64] = macho_x86_64h,
                                        [PROCESSOR_ARM64] = macho_arm64};
    struct macho_file file;
    struct macho_error unused;
    if (!macho_read_file(prefix, lseek(descriptor, 0, SEEK_END), &file, &unused))
        return ERROR_BAD_MACH_O;
    program->kind = PROGRAM_MACH_O;
    int error = 0;
    for (int processor = 0; processor < PROCESSOR_COUNT; processor++) {
        const struct macho_slice *slice = macho_best_slice(&file, arches[processor], &unused);
        if (slice && !(error = check_slice(descriptor, slice)))
            program->processors |= 1U << processor;
    }
    return program->processors ? 0 : error;
}

static void inspect_elf(const Elf64_Ehdr *header, struct program_file *program) {
    program->kind = PROGRAM_ELF;
    if (header->e_ident[EI_CLASS] == ELFCLASS64)
        program->processors = (header->e_machine == EM_X86_64) << PROCESSOR_X86_64 |
                              (header->e_machine == EM_AARCH64) << PROCESSOR_ARM64;
}

// On Darwin a "#" ends the line too.
static void inspect_script(const char *text, struct program_file *program) {
    size_t length = strcspn(text, "\n#");
    if (length >= SCRIPT_LINE_SIZE)
        return;
    program->kind = PROGRAM_SCRIPT;
    memcpy(program->line, text, length);
    program->line[length] = '\0';
}

int inspect_program(const char *path, struct program_file *program) {
    program->kind = PROGRAM_UNKNOWN;
    program->processors = 0;
    int error = check_executable(path);
    if (error)
        return error;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    program->open_error = descriptor < 0 ? errno : 0;
    if (descriptor < 0) // Linux may still be able to run it
        return 0;

    union {
        char text[MACHO_PREFIX_SIZE + 1];
        Elf64_Ehdr elf;
    } start = {};
    ssize_t size = pread(descriptor, start.text, MACHO_PREFIX_SIZE, 0);
    struct bytes prefix = {(const uint8_t *)start.text, size < 0 ? 0 : size};
    if (memcmp(start.text, ELFMAG, SELFMAG) == 0)
        inspect_elf(&start.elf, program);
    else if (memcmp(start.text, "#!", 2) == 0)
        inspect_script(start.text + 2, program);
    else if (macho_has_magic(prefix))
        error = inspect_mach_o(descriptor, prefix, program);
    close(descriptor);
    return error;
}
