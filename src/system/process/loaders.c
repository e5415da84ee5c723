// Finds the command that starts each processor's loader.
#include "system/process/loaders.h"

#include "arch/arch.h"
#include "system/process/path_search.h"
#include "system/process/process.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static const struct {
    char name[8], emulator[16], advice[96];
} processors[PROCESSOR_COUNT] = {
    {"x86_64", "qemu-x86_64", "install mydyld for x86_64 beside this loader, and qemu-user"},
    {"arm64", "qemu-aarch64", "install mydyld-arm64 beside this loader, and qemu-user"},
};

static struct loader_command commands[PROCESSOR_COUNT];
static bool emulated;

static enum processor processor_named(const char *name) {
    return strcmp(name, processors[PROCESSOR_ARM64].name) ? PROCESSOR_X86_64 : PROCESSOR_ARM64;
}

enum processor own_processor() { return processor_named(ARCH_NAME); }

static bool read_link(const char *link, char target[PATH_MAX]) {
    ssize_t length = readlink(link, target, PATH_MAX - 1);
    target[length < 0 ? 0 : length] = '\0';
    // After an upgrade or a rebuild, the file that took this one's place serves.
    char *mark = strstr(target, " (deleted)");
    if (mark && strcmp(mark, " (deleted)") == 0)
        *mark = '\0';
    return length > 0;
}

// qemu makes /proc/self/exe name its guest, but lets the thread's link name qemu itself.
static void find_own_loader() {
    struct loader_command *own = &commands[own_processor()];
    if (!read_link("/proc/self/exe", own->loader) &&
        !realpath((const char *)getauxval(AT_EXECFN), own->loader))
        own->loader[0] = '\0';
    emulated = read_link("/proc/thread-self/exe", own->emulator) &&
               strcmp(own->emulator, own->loader) != 0;
    // An emulator that is out of sight, as in a container, is one that binfmt_misc supplies.
    if (!emulated || check_executable(own->emulator) != 0)
        own->emulator[0] = '\0';
}

bool is_emulated() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_loader);
    return emulated;
}

// The host's own loader is "mydyld", and the other is "mydyld-PROCESSOR".
static void find_other_loader() {
    enum processor own = own_processor(), other = !own;
    struct loader_command *command = &commands[other];
    const char *own_path = commands[own].loader;
    int folder_length = basename(own_path) - own_path;
    snprintf(command->loader, PATH_MAX, "%.*smydyld%s%s", folder_length, own_path,
             emulated ? "" : "-", emulated ? "" : processors[other].name);

    bool usable = strcmp(command->loader, own_path) != 0 && check_executable(command->loader) == 0;
    if (usable && !emulated)
        usable = search_path(processors[other].emulator, getenv("PATH"), command->emulator) == 0 ||
                 search_path(processors[other].emulator, nullptr, command->emulator) == 0;
    if (!usable)
        command->loader[0] = command->emulator[0] = '\0';
}

const struct loader_command *loader_command(enum processor processor) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    is_emulated();
    if (processor != own_processor())
        pthread_once(&once, find_other_loader);
    return &commands[processor];
}

const char *const *process_loader_words(const char *arch, const char **advice) {
    static const char *words[PROCESSOR_COUNT][3];
    enum processor processor = processor_named(arch);
    const struct loader_command *command = loader_command(processor);
    *advice = processors[processor].advice;
    if (!command->loader[0])
        return nullptr;
    words[processor][0] = command->emulator;
    words[processor][1] = command->loader;
    return &words[processor][command->emulator[0] ? 0 : 1];
}
