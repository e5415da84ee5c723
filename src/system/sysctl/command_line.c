#include "system/sysctl/command_line.h"

#include "mydyld/loader.h"
#include "system/process/loaders.h"
#include "system/sysctl/host_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static const char *next_word(const struct command_line *command, const char *word) {
    return MIN(word + strlen(word) + 1, command->end);
}

static bool names_loader(const char *word) {
    const char *own = basename(loader_command(own_processor())->loader), *name = basename(word);
    return strcmp(name, own) == 0 || strcmp(name, "mydyld") == 0 ||
           strcmp(name, "mydyld-arm64") == 0 || strcmp(name, "mydyld-x86_64") == 0;
}

// Takes apart "[qemu-ARCH] mydyld [OPTIONS] PROGRAM", if that is what the command starts with.
static void skip_loader(struct command_line *command) {
    const char *word = command->storage, *name = nullptr;
    if (strncmp(basename(word), "qemu-", strlen("qemu-")) == 0)
        word = next_word(command, word);
    if (!names_loader(word))
        return;
    for (bool has_options = true; has_options;) {
        bool options_ended = strcmp(word, "--") == 0;
        if (strcmp(word, "--argv0") == 0)
            name = word = next_word(command, word);
        else if (strcmp(word, "--arch") == 0)
            word = next_word(command, word);
        word = next_word(command, word);
        has_options = !options_ended && *word == '-';
    }
    if (word == command->end)
        return;
    command->is_mach_o = true;
    command->path = word;
    command->name = name ? name : word;
}

bool read_command_line(pid_t pid, struct command_line *command) {
    size_t size = 0;
    char *storage = read_host_file(&size, "/proc/%d/cmdline", pid);
    if (size == 0) { // it has ended, or is part of the kernel
        free(storage);
        return false;
    }
    *command = (struct command_line){storage, storage, storage, .count = 1};
    command->end = storage + size;
    skip_loader(command);
    command->arguments = next_word(command, command->path);
    for (const char *word = command->arguments; word < command->end;
         word = next_word(command, word))
        command->count++;
    return true;
}

bool process_executable(pid_t pid, char path[PATH_MAX]) {
    if (pid == getpid())
        return snprintf(path, PATH_MAX, "%s", loader_program()->real_path) < PATH_MAX;
    char link[PATH_MAX];
    struct command_line command = {};
    if (!read_command_line(pid, &command) || !command.is_mach_o)
        snprintf(link, sizeof link, "/proc/%d/exe", pid);
    else
        snprintf(link, sizeof link, "/proc/%d/%s/%s", pid, *command.path == '/' ? "root" : "cwd",
                 command.path);
    free(command.storage);
    return realpath(link, path);
}
