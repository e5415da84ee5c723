// The kernel's part of an exec: is this a program, and who should load it?
#include "arch/arch.h"
#include "boot/launch.h"
#include "loader/context.h"
#include "loader/image.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "system/process/process.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

// Every mydyld holds this text, so that one can recognise another.
static const char loader_mark[] = "mydyld, a Mach-O loader for Linux";

void refuse(const struct launch *launch, int status, const char *cause) {
    complain("mydyld", launch->path, cause);
    exit(status);
}

static _Noreturn void hand_over(const struct launch *launch, const char *const *loader,
                                const char *arch, bool ignore_dylinker) {
    enum { MAX_ADDED_WORDS = 16 };
    const struct options *options = &launch->options;
    const char **words = loader_allocate((options->argc + MAX_ADDED_WORDS) * sizeof *words);
    if (!words)
        halt("out of memory");
    size_t count = 0;
    while (*loader)
        words[count++] = *loader++;
    if (ignore_dylinker)
        words[count++] = "--ignore-dylinker";
    if (arch) {
        words[count++] = "--arch";
        words[count++] = arch;
    }
    const char *program[] = {"--argv0", options->argv[0], "--", launch->path};
    memcpy(words + count, program, sizeof program);
    memcpy(words + count + 4, options->argv + 1, options->argc * sizeof *words);
    execvp(words[0], (char *const *)words);
    fail("cannot start %s: %s", words[0], strerror(errno));
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

static _Noreturn void hand_over_to_arm64(const struct launch *launch) {
    const char *advice;
    const char *const *loader = process_loader_words("arm64", &advice);
    if (loader)
        hand_over(launch, loader, launch->options.arch, launch->options.ignore_dylinker);
    fail("it is an arm64 program, and this is the loader for " ARCH_NAME "; %s", advice);
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

static void choose_processor(const struct launch *launch, const struct macho_file *contents) {
    struct macho_arch host = host_processor(), wanted;
    struct macho_error error;
    if (!launch->options.arch)
        wanted = macho_best_slice(contents, host, &error) ? host : macho_arm64;
    else if (!macho_arch_named(launch->options.arch, &wanted))
        refuse(launch, STATUS_USAGE, "--arch takes x86_64, x86_64h or arm64");

    bool present = macho_best_slice(contents, wanted, &error);
    if (present && wanted.type == CPU_TYPE_ARM64 && host.type != CPU_TYPE_ARM64)
        hand_over_to_arm64(launch);
    if (launch->options.arch && !present)
        refuse(launch, STATUS_CANNOT_RUN, error.text);
    if (launch->options.arch && (wanted.type != host.type || wanted.subtype > host.subtype))
        refuse(launch, STATUS_CANNOT_RUN, "this processor cannot run the architecture asked for");
    context.processor = launch->options.arch ? wanted : host;
}

static const char *note_on_architecture(const struct macho_file *contents) {
    for (unsigned i = 0; i < contents->slice_count; i++) {
        struct macho_arch arch = contents->slices[i].arch;
        if (arch.type == CPU_TYPE_ARM64 && arch.subtype == CPU_SUBTYPE_ARM64E)
            return "; arm64e needs pointer authentication, which mydyld does not provide";
        if (arch.type >> 24 == 1)
            return "";
    }
    return "; 32-bit programs are not supported";
}

void open_program(const struct launch *launch, struct image_file *file) {
    int problem = image_file_open(file, launch->path);
    if (problem)
        refuse(launch,
               problem == ENOENT || problem == ENOTDIR ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN,
               describe_open_error(problem));
    struct macho_error error;
    if (!image_file_identify(file, &error))
        refuse(launch, STATUS_CANNOT_RUN,
               image_file_is_macho(file) ? error.text : "not a Mach-O file");
    choose_processor(launch, &file->contents);
    if (!image_file_parse(file, &error)) {
        bool has_slice =
            macho_best_slice(&file->contents, context.processor, &(struct macho_error){0});
        fail("%s%s", error.text, has_slice ? "" : note_on_architecture(&file->contents));
        refuse(launch, STATUS_CANNOT_RUN, failure_text());
    }
}

static _Noreturn void refuse_dylinker(const struct launch *launch, const char *path,
                                      const char *cause) {
    char *kept = loader_copy_string(cause);
    fail("its dynamic linker, %s, cannot be used: %s", path, kept ? kept : "out of memory");
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

static bool is_mydyld(const struct image_file *file) {
    size_t size = file->identity.size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file->fd, 0);
    if (bytes == MAP_FAILED)
        return false;
    bool marked = size > sizeof(Elf64_Ehdr) && memcmp(bytes, ELFMAG, SELFMAG) == 0 &&
                  memmem(bytes, size, loader_mark, sizeof loader_mark);
    munmap(bytes, size);
    return marked;
}

static bool is_this_loader(const char *real_path) {
    char self[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", self, sizeof self);
    return length == (ssize_t)strlen(real_path) && memcmp(self, real_path, (size_t)length) == 0;
}

// The other is told to ignore the command, so the launch cannot come back. An arm64 one is started
// the way that our own arm64 loader would be, which is under qemu on another host.
static _Noreturn void hand_over_to_named(const struct launch *launch, const char *path,
                                         const struct image_file *file) {
    const char *advice, *words[] = {file->real_path, NULL, NULL};
    bool is_arm64 = ((const Elf64_Ehdr *)file->prefix)->e_machine == EM_AARCH64;
    if (is_arm64 && context.processor.type != CPU_TYPE_ARM64)
        refuse_dylinker(launch, path, "it is a mydyld for another processor");
    if (access(file->real_path, X_OK))
        refuse_dylinker(launch, path, strerror(errno));
    const char *const *usual = is_arm64 ? process_loader_words("arm64", &advice) : NULL;
    if (usual && usual[1]) {
        words[1] = words[0];
        words[0] = usual[0];
    }
    hand_over(launch, words, macho_arch_name(context.processor), true);
}

static struct image *map_dylinker(struct launch *launch, const char *path,
                                  struct image_file *file) {
    struct macho_error error;
    if (!image_file_parse(file, &error))
        refuse_dylinker(launch, path, error.text);
    if (file->macho.header->filetype != MH_DYLINKER || file->macho.entry_kind != ENTRY_THREAD)
        refuse_dylinker(launch, path, "it is not an MH_DYLINKER file with LC_UNIXTHREAD");
    struct image *dylinker = image_add_file(file);
    if (!dylinker)
        refuse_dylinker(launch, path, failure_text());
    uint64_t identity[] = {file->identity.device, file->identity.inode};
    add_apple_numbers(launch, "dyld_file", identity, 2);
    return dylinker;
}

LARGE_FRAME static struct image *load_other_dylinker(struct launch *launch, const char *path) {
    struct image_file file;
    struct macho_error error;
    struct image *dylinker = NULL;
    int problem = image_file_open(&file, path);
    if (problem)
        refuse_dylinker(launch, path, describe_open_error(problem));
    if (image_file_identify(&file, &error))
        dylinker = map_dylinker(launch, path, &file);
    else if (image_file_is_macho(&file))
        refuse_dylinker(launch, path, error.text);
    else if (!is_mydyld(&file))
        refuse_dylinker(launch, path, "it is neither mydyld nor a Mach-O dynamic linker");
    else if (!is_this_loader(file.real_path))
        hand_over_to_named(launch, path, &file);
    image_file_close(&file);
    return dylinker;
}

struct image *load_named_dylinker(struct launch *launch) {
    const struct macho *program = &context.program->macho;
    const char *path = macho_string(program, program->dylinker);
    if (!path || strcmp(path, "/usr/lib/dyld") == 0 || launch->options.ignore_dylinker)
        return NULL;
    return load_other_dylinker(launch, path);
}
