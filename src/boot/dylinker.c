// LC_LOAD_DYLINKER, when it names something other than dyld.
#include "boot/launch.h"
#include "loader/context.h"
#include "loader/image.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "system/process/process.h"

#include <elf.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

// Every mydyld holds this text, so that one can recognise another.
static const char loader_mark[] = "mydyld, a Mach-O loader for Linux";

[[noreturn]] static void refuse_dylinker(const struct launch *launch, const char *path,
                                         const char *cause) {
    char *kept = loader_copy_string(cause);
    fail("its dynamic linker, %s, cannot be used: %s", path, kept ? kept : "out of memory");
    refuse(launch, STATUS_CANNOT_RUN, failure_text());
}

static bool is_mydyld(const struct image_file *file) {
    size_t size = file->identity.size;
    void *bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file->fd, 0);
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
[[noreturn]] static void hand_over_to_named(const struct launch *launch, const char *path,
                                            const struct image_file *file) {
    const char *advice, *words[] = {file->real_path, nullptr, nullptr};
    bool is_arm64 = ((const Elf64_Ehdr *)file->prefix)->e_machine == EM_AARCH64;
    if (is_arm64 && context.processor.type != CPU_TYPE_ARM64)
        refuse_dylinker(launch, path, "it is a mydyld for another processor");
    if (access(file->real_path, X_OK))
        refuse_dylinker(launch, path, strerror(errno));
    const char *const *usual = is_arm64 ? process_loader_words("arm64", &advice) : nullptr;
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
    struct image *dylinker = nullptr;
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
    if (!path || strcmp(path, DYLD_PATH) == 0 || launch->options.ignore_dylinker)
        return nullptr;
    return load_other_dylinker(launch, path);
}
