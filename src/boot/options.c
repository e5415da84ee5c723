#include "boot/binfmt.h"
#include "boot/launch.h"
#include "loader/support/report.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: mydyld [OPTION...] PROGRAM [ARGUMENT...]\n"
    "       mydyld --shell [COMMAND...]\n"
    "\n"
    "Runs a macOS command-line program on Linux. PROGRAM is a Mach-O file, a name in PATH,\n"
    "or an .app bundle. Options end at PROGRAM.\n"
    "\n"
    "  --arch ARCH        run this slice: x86_64, x86_64h or arm64\n"
    "  --argv0 NAME       give the program NAME as argv[0]\n"
    "  --ignore-dylinker  load the program even if it names another dynamic linker\n"
    "  --shell            run COMMAND, or your shell, where ./PROGRAM works; needs no root\n"
    "  --binfmt           print the binfmt_misc rules that make ./PROGRAM work everywhere\n"
    "  --help             print this text\n"
    "  --version          print the version\n"
    "\n"
    "dyld's variables work, such as DYLD_LIBRARY_PATH, DYLD_INSERT_LIBRARIES and\n"
    "DYLD_PRINT_LIBRARIES. The exit status is the program's; 127 if it is missing, and 126 if\n"
    "it cannot be run.\n";

[[noreturn]] static void reject(const char *word, const char *problem) {
    complain("mydyld", word, problem);
    exit(STATUS_USAGE);
}

[[noreturn]] static void print_and_exit(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout));
}

static char *value_of(char ***word) {
    if (!(*word)[1])
        reject(**word, "needs a value; see mydyld --help");
    return *++*word;
}

struct options parse_options(int argc, char **argv) {
    if (started_by_binfmt(argc, argv))
        return (struct options){.program = argv[1], .argc = argc - 2, .argv = argv + 2};

    struct options options = {};
    char **word = argv + (argc > 0), *argv0 = nullptr;
    for (; *word && (*word)[0] == '-'; word++) {
        if (strcmp(*word, "--") == 0) {
            word++;
            break;
        }
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0)
            print_and_exit(usage);
        else if (strcmp(*word, "--version") == 0)
            print_and_exit("mydyld " MYDYLD_VERSION "\n");
        else if (strcmp(*word, "--binfmt") == 0)
            print_binfmt_rules();
        else if (strcmp(*word, "--shell") == 0)
            run_with_binfmt_rules(word + 1 + (word[1] && strcmp(word[1], "--") == 0));
        else if (strcmp(*word, "--arch") == 0)
            options.arch = value_of(&word);
        else if (strcmp(*word, "--argv0") == 0)
            argv0 = value_of(&word);
        else if (strcmp(*word, "--ignore-dylinker") == 0)
            options.ignore_dylinker = true;
        else
            reject(*word, "unknown option; see mydyld --help");
    }
    if (!*word) {
        fputs(usage, stderr);
        exit(STATUS_USAGE);
    }
    options.program = *word;
    options.argv = word;
    options.argc = (int)(argv + argc - word);
    *word = argv0 ? argv0 : *word;
    return options;
}
