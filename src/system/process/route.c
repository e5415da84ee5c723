// Also part of the exec shim.
#include "system/process/route.h"

#include "system/process/path_search.h"
#include "system/process/preload.h"

#include <alloca.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_ADDED_WORDS = SCRIPT_LINE_SIZE / 2 + 8, MAX_SCRIPT_DEPTH = 4, MAX_STACK_WORDS = 4096 };

// Each step puts words in front of the caller's arguments.
struct command {
    const char *path;
    const char *name;                   // argument 0
    const char *added[MAX_ADDED_WORDS]; // the last to be added comes first
    size_t added_count;
    char *const *arguments, *const *environment;
};

size_t count_words(char *const *words) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static void prepend(struct command *command, const char *word) {
    command->added[command->added_count++] = word;
}

// Makes the command an argument of another program.
static void hand_to(struct command *command, const char *program) {
    prepend(command, command->path);
    command->path = command->name = program;
}

static const char **append_words(const char **end, char *const *words) {
    while (words && *words)
        *end++ = *words++;
    *end = nullptr;
    return end + 1;
}

static int start(const struct router *router, const struct command *command, const char *shim) {
    size_t count = command->added_count + count_words(command->arguments) +
                   count_words(command->environment) + 4;
    size_t size = count * sizeof(char *);
    // A mapping would be left behind in a parent that shares our memory, so it is the last resort.
    const char **argv = count <= MAX_STACK_WORDS ? alloca(size)
                                                 : mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (argv == MAP_FAILED)
        return ENOMEM;

    const char **end = argv;
    *end++ = command->name;
    for (size_t i = command->added_count; i > 0; i--)
        *end++ = command->added[i - 1];
    const char **envp = append_words(end, command->arguments);
    append_words(envp, command->environment);
    char preload[PRELOAD_ENTRY_SIZE];
    set_exec_shim(envp, shim, preload);

    int error = router->start(command->path, (char **)argv, (char **)envp, router->context);
    if (count > MAX_STACK_WORDS)
        munmap(argv, size);
    return error;
}

static int start_mach_o(const struct router *router, struct command *command, unsigned processors) {
    for (int i = 0; i < PROCESSOR_COUNT; i++) {
        enum processor processor = (router->preferred + i) % PROCESSOR_COUNT;
        if (!(processors & ~router->refused & 1U << processor))
            continue;
        const struct loader_command *loader = router->find_loader(processor);
        if (!loader->loader[0])
            continue;
        const char *name = command->name;
        hand_to(command, loader->loader);
        prepend(command, "--");
        prepend(command, name);
        prepend(command, "--argv0");
        if (loader->emulator[0])
            hand_to(command, loader->emulator);
        return start(router, command, nullptr);
    }
    return ERROR_BAD_PROCESSOR;
}

static int start_linux(const struct router *router, const struct command *command,
                       unsigned processors) {
    char shim[PATH_MAX];
    for (int processor = 0; processor < PROCESSOR_COUNT; processor++)
        if (processors == 1U << processor && router->find_shim(processor, shim))
            return start(router, command, shim);
    return start(router, command, nullptr);
}

// A file that we could not open and that Linux does not know may well be a Mach-O program.
static int explain(int error, const struct program_file *program) {
    return error == ENOEXEC && program->open_error ? program->open_error : error;
}

static size_t split_line(char *line, const char *words[SCRIPT_LINE_SIZE / 2]) {
    size_t count = 0;
    for (char *word; (word = strsep(&line, " \t"));)
        if (*word)
            words[count++] = word;
    return count;
}

// Linux lets an interpreter be a script too. Only the program at the end can load the shim.
static unsigned final_processors(struct program_file *program) {
    for (int depth = 0; program->kind == PROGRAM_SCRIPT && depth < MAX_SCRIPT_DEPTH; depth++) {
        struct program_file script = *program;
        const char *words[SCRIPT_LINE_SIZE / 2];
        if (split_line(script.line, words) == 0 || inspect_program(words[0], program) != 0)
            break;
    }
    return program->kind == PROGRAM_ELF ? program->processors : 0;
}

static int start_script(const struct router *router, struct command *command, char *line) {
    const char *words[SCRIPT_LINE_SIZE / 2];
    size_t count = split_line(line, words);
    struct program_file interpreter;
    int error = count ? inspect_program(words[0], &interpreter) : ENOEXEC;
    if (error)
        return error;
    // Linux would pass all the words after the first as one.
    if (interpreter.kind == PROGRAM_MACH_O || (router->splits_script_lines && count > 2)) {
        hand_to(command, words[0]);
        while (--count > 0)
            prepend(command, words[count]);
    }
    if (interpreter.kind == PROGRAM_MACH_O)
        return start_mach_o(router, command, interpreter.processors);
    error = start_linux(router, command, final_processors(&interpreter));
    return explain(error, &interpreter);
}

static int route(const struct router *router, struct command command) {
    struct program_file program;
    int error = inspect_program(command.path, &program);
    if (error)
        return error;
    switch (program.kind) {
    case PROGRAM_MACH_O:
        return start_mach_o(router, &command, program.processors);
    case PROGRAM_SCRIPT:
        return start_script(router, &command, program.line);
    default:
        return explain(start_linux(router, &command, program.processors), &program);
    }
}

int route_program(const struct router *router, const char *path, char *const *argv,
                  char *const *envp) {
    if (!path)
        return EFAULT;
    char found[PATH_MAX];
    int error = router->searches ? search_path(path, router->folders, found) : 0;
    if (error)
        return error;
    bool has_name = argv && argv[0];
    struct command command = {
        .path = router->searches ? found : path,
        .name = has_name ? argv[0] : "",
        .arguments = has_name ? argv + 1 : nullptr,
        .environment = envp,
    };
    error = route(router, command);
    if (error != ENOEXEC || !router->searches)
        return error;
    hand_to(&command, "/bin/sh");
    command.name = "sh";
    return route(router, command);
}

int route_listed_program(const struct router *router, const char *path, const char *first,
                         va_list rest, char *const *const *envp) {
    va_list counted;
    va_copy(counted, rest);
    size_t count = 0;
    for (const char *word = first; word; word = va_arg(counted, char *))
        count++;
    va_end(counted);

    char **argv = alloca((count + 1) * sizeof *argv);
    argv[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        argv[i] = va_arg(rest, char *);
    return route_program(router, path, argv, envp ? *envp : va_arg(rest, char **));
}
