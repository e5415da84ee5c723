// BSD's getopt, which stops at the first operand, and getopt_long, which moves operands to the end.
#include "system/logging/warnings.h"

#include <getopt.h> // struct option is the same on both systems
#include <stdlib.h>
#include <string.h>

enum { OPERAND_IN_ORDER = 1, NOT_A_LONG_OPTION = -2 };

char *darwin_optarg, *darwin_suboptarg;
int darwin_optind = 1, darwin_opterr = 1, darwin_optopt = '?', darwin_optreset;

// The letters that remain of the word at optind, or null between words.
static char *cluster;

// The operands that getopt_long has stepped over and not yet moved.
static int first_skipped, skipped_count;

struct scan {
    int argc;
    char **argv;
    const char *letters;
    const struct option *long_options;
    int *long_index;
    bool is_long_only;
    enum { STOP_AT_OPERAND, RETURN_OPERANDS, SKIP_OPERANDS } order;
    const char *unknown_adjective;
};

#define COMPLAIN(scan, ...) \
    (darwin_opterr && *(scan)->letters != ':' ? print_warning(__VA_ARGS__) : (void)0)

static int missing_argument(const struct scan *scan) { return *scan->letters == ':' ? ':' : '?'; }

static const char *find_letter(const struct scan *scan, char letter) {
    return letter == ':' ? nullptr : strchr(scan->letters, letter);
}

static void finish_word() {
    cluster = nullptr;
    darwin_optind++;
}

static int read_letter(const struct scan *scan) {
    char letter = *cluster++, *rest = cluster;
    const char *known = find_letter(scan, letter);
    bool takes_argument = known && known[1] == ':';
    darwin_optopt = (unsigned char)letter;
    if (!*rest || takes_argument)
        finish_word();
    if (!known) {
        COMPLAIN(scan, "%s option -- %c", scan->unknown_adjective, letter);
        return '?';
    }
    if (takes_argument && *rest) {
        darwin_optarg = rest;
    } else if (takes_argument && known[2] != ':') {
        if (darwin_optind >= scan->argc) {
            COMPLAIN(scan, "option requires an argument -- %c", letter);
            darwin_optind += !scan->long_options; // as POSIX words it, though this passes argc
            return missing_argument(scan);
        }
        darwin_optarg = scan->argv[darwin_optind++];
    }
    return darwin_optopt;
}

static bool have_same_effect(const struct option *one, const struct option *other) {
    return one->has_arg == other->has_arg && one->flag == other->flag && one->val == other->val;
}

static const struct option *find_long_option(const struct scan *scan, const char *name,
                                             size_t length, bool exact_only, bool *is_ambiguous) {
    const struct option *found = nullptr;
    for (const struct option *option = scan->long_options; option->name; option++) {
        if (strncmp(option->name, name, length) != 0)
            continue;
        if (!option->name[length]) {
            *is_ambiguous = false;
            return option;
        }
        if (found)
            *is_ambiguous |= scan->is_long_only || !have_same_effect(found, option);
        else if (!exact_only)
            found = option;
    }
    return *is_ambiguous ? nullptr : found;
}

// `value` is the end of the word, or its equals sign.
static int accept_long_option(const struct scan *scan, const struct option *option,
                              const char *word, char *value) {
    if (*value && option->has_arg == no_argument) {
        darwin_optopt = option->flag ? 0 : option->val;
        COMPLAIN(scan, "option `%.*s' doesn't allow an argument", (int)(value - word), word);
        return '?';
    }
    if (*value) {
        darwin_optarg = value + 1;
    } else if (option->has_arg == required_argument) {
        if (darwin_optind >= scan->argc) {
            darwin_optopt = option->flag ? 0 : option->val;
            COMPLAIN(scan, "option `%s' requires an argument", word);
            return missing_argument(scan);
        }
        darwin_optarg = scan->argv[darwin_optind++];
    }
    if (scan->long_index)
        *scan->long_index = option - scan->long_options;
    if (option->flag)
        *option->flag = option->val;
    return option->flag ? 0 : option->val;
}

static int read_long_option(const struct scan *scan, char *word) {
    bool has_two_dashes = word[1] == '-';
    if (!scan->long_options || !word[1] || !(has_two_dashes || scan->is_long_only))
        return NOT_A_LONG_OPTION;
    char *name = word + 1 + has_two_dashes;
    size_t length = strcspn(name, "=");
    bool could_be_letter = !has_two_dashes && find_letter(scan, *name), is_ambiguous = false;
    const struct option *option =
        find_long_option(scan, name, length, could_be_letter && length == 1, &is_ambiguous);
    if (!option && !is_ambiguous && could_be_letter)
        return NOT_A_LONG_OPTION;
    finish_word();
    if (option)
        return accept_long_option(scan, option, word, name + length);
    if (is_ambiguous)
        COMPLAIN(scan, "option `%.*s' is ambiguous", (int)(name + length - word), word);
    else
        COMPLAIN(scan, "unrecognized option `%s'", word);
    darwin_optopt = 0;
    return '?';
}

static bool is_operand(const struct scan *scan, const char *word) {
    return word[0] != '-' || (!word[1] && !find_letter(scan, '-'));
}

// Moves the options that were read since the skipped operands to before them.
static void move_skipped_operands(const struct scan *scan) {
    int end = darwin_optind < scan->argc ? darwin_optind : scan->argc;
    for (; skipped_count && first_skipped + skipped_count < end; first_skipped++) {
        char **first = scan->argv + first_skipped, *option = first[skipped_count];
        memmove(first + 1, first, skipped_count * sizeof *first);
        *first = option;
    }
}

static int finish_scan(const struct scan *scan) {
    move_skipped_operands(scan);
    darwin_optind -= skipped_count;
    skipped_count = 0;
    return -1;
}

static char *current_word(const struct scan *scan) {
    return darwin_optind < scan->argc ? scan->argv[darwin_optind] : nullptr;
}

static int next_option(const struct scan *scan) {
    if (darwin_optreset) {
        cluster = nullptr;
        skipped_count = darwin_optreset = 0;
    }
    darwin_optarg = nullptr;
    if (cluster)
        return read_letter(scan);

    char *word;
    while ((word = current_word(scan)) && is_operand(scan, word) && scan->order == SKIP_OPERANDS) {
        move_skipped_operands(scan);
        first_skipped = darwin_optind++ - skipped_count++;
    }
    if (!word || (is_operand(scan, word) && scan->order == STOP_AT_OPERAND))
        return finish_scan(scan);
    if (is_operand(scan, word)) {
        darwin_optarg = word;
        finish_word();
        return OPERAND_IN_ORDER;
    }
    if (strcmp(word, "--") == 0) {
        finish_word();
        return finish_scan(scan);
    }
    int result = read_long_option(scan, word);
    if (result != NOT_A_LONG_OPTION)
        return result;
    cluster = word[1] ? word + 1 : word;
    return read_letter(scan);
}

int darwin_getopt(int argc, char **argv, const char *letters) {
    return next_option(&(struct scan){argc, argv, letters, .unknown_adjective = "illegal"});
}

static int next_long_option(struct scan scan) {
    if (darwin_optind == 0)
        darwin_optind = darwin_optreset = 1;
    bool is_strict = getenv("POSIXLY_CORRECT");
    scan.unknown_adjective = is_strict ? "illegal" : "invalid";
    if (*scan.letters == '-')
        scan.order = RETURN_OPERANDS;
    else if (*scan.letters != '+' && !is_strict)
        scan.order = SKIP_OPERANDS;
    scan.letters += *scan.letters == '+' || *scan.letters == '-';
    return next_option(&scan);
}

int darwin_getopt_long(int argc, char **argv, const char *letters, const struct option *options,
                       int *index) {
    return next_long_option((struct scan){argc, argv, letters, options, index, false});
}

int darwin_getopt_long_only(int argc, char **argv, const char *letters,
                            const struct option *options, int *index) {
    return next_long_option((struct scan){argc, argv, letters, options, index, true});
}

// Unlike the host's, this also splits at blanks, and leaves the name in suboptarg.
int darwin_getsubopt(char **list, char *const *names, char **value) {
    static const char separators[] = ", \t";
    darwin_suboptarg = *value = nullptr;
    if (!list || !*list)
        return -1;
    *list += strspn(*list, separators);
    if (!**list)
        return -1;
    darwin_suboptarg = *list;
    char *end = *list + strcspn(*list, separators);
    *list = end + strspn(end, separators);
    *end = '\0';
    *value = darwin_suboptarg;
    strsep(value, "=");
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], darwin_suboptarg) == 0)
            return i;
    return -1;
}
