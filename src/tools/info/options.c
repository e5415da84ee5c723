#include "tools/info/options.h"

#include "loader/inspect.h"
#include "tools/info/views/views.h"
#include "tools/output.h"

#include <stdlib.h>

static const char usage[] =
    "usage: mydyld-info [OPTION...] FILE...\n"
    "\n"
    "Shows what is in Mach-O programs, libraries and bundles, and runs nothing. With no view, it\n"
    "gives a summary. An option may start with - or --.\n"
    "\n"
    "  --platform         the platform, its least version, and the SDK's\n"
    "  --uuid\n"
    "  --load-commands\n"
    "  --segments         with their sections\n"
    "  --dependents       the libraries as a tree, and where each is found\n"
    "  --imports\n"
    "  --exports\n"
    "  --fixups           with counts, and the pages that they dirty\n"
    "  --inits            all initializers and +load methods, in the order that they run\n"
    "  --objc             classes and categories\n"
    "  --all              every view\n"
    "\n"
    "  --arch ARCH        only this slice: x86_64, x86_64h or arm64. It may be repeated\n"
    "  --json             write JSON: an array with an object for each slice\n"
    "  --dot              write the graph of libraries for Graphviz\n"
    "\n"
    "  --check            would macOS launch it, and which imports does mydyld lack?\n"
    "  --sdk DIR          take libSystem's symbols from this SDK, not from SDKROOT's\n"
    "  --strict           count a warning as a refusal by macOS\n"
    "  --require-imports  fail if mydyld lacks any import, though it may never be used\n"
    "\n"
    "Exit status: 0 fine, 1 a file cannot be read, 2 bad usage, 3 macOS would not launch it,\n"
    "4 mydyld would not, or lacks a required import.\n";

const struct view views[VIEW_COUNT] = {
    {"platform", show_platform},
    {"uuid", show_uuid},
    {"load-commands", show_load_commands},
    {"segments", show_segments},
    {"dependents", show_dependents, true},
    {"imports", show_imports, true},
    {"exports", show_exports},
    {"fixups", show_fixups, true},
    {"inits", show_initializers, true},
    {"objc", show_objc, true},
};

// Other names, most of them dyld_info's and otool's.
static const struct {
    const char *alias, *option;
} aliases[] = {{"load_commands", "load-commands"},
               {"l", "load-commands"},
               {"linked_dylibs", "dependents"},
               {"dylibs", "dependents"},
               {"L", "dependents"},
               {"initializers", "inits"},
               {"h", "help"}};

[[noreturn]] static void reject(const char *word, const char *problem) {
    complain(TOOL_NAME, word, problem);
    exit(STATUS_USAGE);
}

static const char *option_name(const char *word) {
    const char *name = word + (word[1] == '-' ? 2 : 1);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i].alias) == 0)
            return aliases[i].option;
    return name;
}

static bool read_switch(struct options *options, const char *name) {
    const struct {
        const char *name;
        bool *setting;
    } switches[] = {{"json", &options->json},
                    {"dot", &options->dot},
                    {"check", &options->check},
                    {"strict", &options->check_options.strict},
                    {"require-imports", &options->check_options.require_imports}};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (strcmp(name, switches[i].name) == 0)
            return *switches[i].setting = true;
    unsigned chosen = 0;
    for (unsigned i = 0; i < VIEW_COUNT; i++)
        if (strcmp(name, views[i].option) == 0 || strcmp(name, "all") == 0)
            chosen |= 1U << i;
    options->views |= chosen;
    return chosen;
}

// The value of "--NAME VALUE" or "--NAME=VALUE"; null for any other option.
static const char *value_of(char ***word, const char *name) {
    const char *given = option_name(**word);
    size_t length = strlen(name);
    if (strncmp(given, name, length) != 0 || (given[length] && given[length] != '='))
        return nullptr;
    if (!given[length] && !(*word)[1])
        reject(**word, "needs a value; see mydyld-info --help");
    return given[length] ? given + length + 1 : *++*word;
}

static void add_arch(struct options *options, const char *name) {
    if (strcmp(name, "all") == 0)
        return;
    if (!choose_inspected_processor(name, nullptr))
        reject(name, failure_text());
    if (options->arch_count == MAX_ARCHES)
        reject("--arch", "is given too often");
    options->arches[options->arch_count++] = name;
}

static void read_option(struct options *options, char ***word) {
    const char *name = option_name(**word), *value;
    if (strcmp(name, "help") == 0)
        print_and_exit(TOOL_NAME, usage);
    else if (strcmp(name, "version") == 0)
        print_and_exit(TOOL_NAME, TOOL_NAME " " MYDYLD_VERSION "\n");
    else if ((value = value_of(word, "arch")))
        add_arch(options, value);
    else if ((value = value_of(word, "sdk")))
        options->sdk = value;
    else if (!read_switch(options, name))
        reject(**word, "unknown option; see mydyld-info --help");
}

struct options read_options(int argc, char **argv) {
    struct options options = {.files = argv};
    size_t file_count = 0;
    bool options_ended = false;
    for (char **word = argv + (argc > 0); *word; word++) {
        if (options_ended || (*word)[0] != '-')
            options.files[file_count++] = *word;
        else if (strcmp(*word, "--") == 0)
            options_ended = true;
        else
            read_option(&options, &word);
    }
    options.files[file_count] = nullptr;
    if (!file_count) {
        fputs(usage, stderr);
        exit(STATUS_USAGE);
    }
    options.check |= options.check_options.strict || options.check_options.require_imports;
    if (options.dot && (options.json || options.check))
        reject("--dot", "cannot go with --json or --check");
    return options;
}
