#include "check.h"

#include <getopt.h>

enum style { SHORT, LONG, LONG_ONLY };

static int flag;
static const struct option options[] = {
    {"verbose", no_argument, nullptr, 'v'},
    {"version", no_argument, nullptr, 'V'},
    {"output", required_argument, nullptr, 'o'},
    {"color", optional_argument, nullptr, 'c'},
    {"flag", no_argument, &flag, 7},
    {nullptr},
};

// Each option that is found, with messages where they come; then the words that are left.
static char *trace(enum style style, const char *letters, const char *line) {
    char *argv[16] = {"main"}, *rest = strdup(line), *text;
    int argc = 1;
    while ((argv[argc] = strsep(&rest, " ")))
        argc++;
    size_t size;
    FILE *original = stderr, *out = stderr = open_memstream(&text, &size);
    optind = optreset = 1;
    for (;;) {
        int option = style == SHORT ? getopt(argc, argv, letters)
                                    : (style == LONG ? getopt_long : getopt_long_only)(
                                          argc, argv, letters, options, nullptr);
        if (option == -1)
            break;
        fprintf(out, "%c%s ", option < ' ' ? '0' + option : option, optarg ? optarg : "");
    }
    fputs("|", out);
    for (int i = optind; i < argc; i++)
        fprintf(out, " %s", argv[i]);
    fclose(out);
    stderr = original;
    return text;
}

int main() {
    CHECK_STRING(trace(SHORT, "abo:", "-ab -ox -o y file -a"), "a b ox oy | file -a");
    CHECK_STRING(trace(SHORT, "a", "-a -- -a"), "a | -a");
    CHECK_STRING(trace(SHORT, "a", "- -a"), "| - -a");
    CHECK_STRING(trace(SHORT, "a", "-xa"), "main: illegal option -- x\n? a |");
    CHECK_STRING(trace(SHORT, "o:", "-o"), "main: option requires an argument -- o\n? |");
    CHECK_STRING(trace(SHORT, ":o:", "-x -o"), "? : |");
    CHECK_EQUAL(optopt, 'o');

    CHECK_STRING(trace(LONG, "ao:", "1 -a 2 3 --out x 4 -o y -- -a"), "a ox oy | 1 2 3 4 -a");
    CHECK_STRING(trace(LONG, "", "--color=red --color x --flag"), "cred c 0 | x");
    CHECK_EQUAL(flag, 7);
    CHECK_STRING(trace(LONG, "+a", "-a 1 -a"), "a | 1 -a");
    CHECK_STRING(trace(LONG, "-a", "x -a"), "1x a |");
    CHECK_STRING(trace(LONG, "", "--ver"), "main: option `--ver' is ambiguous\n? |");
    CHECK_STRING(trace(LONG, "", "--what -x"),
                 "main: unrecognized option `--what'\n? main: invalid option -- x\n? |");
    CHECK_STRING(trace(LONG, "", "--verbose=1"),
                 "main: option `--verbose' doesn't allow an argument\n? |");
    CHECK_STRING(trace(LONG, ":", "1 --output"), ": | 1");
    CHECK_STRING(trace(LONG_ONLY, "ab", "-verb -ab -output=x"), "v a b ox |");

    char list[] = "ro, size=4,other", *next = list, *value, *names[] = {"size", "ro", nullptr};
    CHECK(getsubopt(&next, names, &value) == 1 && !value);
    CHECK(getsubopt(&next, names, &value) == 0 && *value == '4');
    CHECK(getsubopt(&next, names, &value) == -1 && !*next);
    CHECK_STRING(suboptarg, "other");
}
