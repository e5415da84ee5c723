#include "check.h"

#include <locale.h>
#include <regex.h>

enum { BASIC = 0, EXTENDED = REG_EXTENDED, ENHANCED = REG_EXTENDED | REG_ENHANCED };

struct example {
    int flags;
    const char *pattern, *text, *outcome;
};

// The match and each group, in brackets; or the error's name.
static const char *outcome_of(const struct example *example) {
    static char text[200];
    regex_t regex;
    regmatch_t matches[10];
    int error = regcomp(&regex, example->pattern, example->flags);
    if (!error) {
        error = regexec(&regex, example->text, 10, matches, 0);
        char *next = text;
        for (size_t i = 0; !error && i <= regex.re_nsub; i++) {
            int start = matches[i].rm_so, length = matches[i].rm_eo - start;
            next += start < 0 ? sprintf(next, "-")
                              : sprintf(next, "[%.*s]", length, example->text + start);
        }
        regfree(&regex);
    }
    if (error)
        regerror(error | REG_ITOA, &regex, text, sizeof text);
    return text;
}

static void check_all(const struct example *example) {
    for (; example->pattern; example++)
        if (strcmp(outcome_of(example), example->outcome) != 0)
            CHECK_FAILED("%s gives %s, not %s\n", example->pattern, outcome_of(example),
                         example->outcome);
}

static const struct example in_c_locale[] = {
    {EXTENDED, "a|ab|abc", "xabcd", "[abc]"},
    {EXTENDED, "(a|ab)(c|bcd)(d*)", "abcd", "[abcd][ab][c][d]"},
    {EXTENDED, "(wee|week)(knights|nights)", "weeknights", "[weeknights][week][nights]"},
    {EXTENDED, "((a)|(b))+", "ab", "[ab][b]-[b]"},
    {EXTENDED, "(a*)*", "b", "[][]"},
    {EXTENDED, "(a*)+b", "aab", "[aab][aa]"},
    {EXTENDED, "(.*)=(.*)", "a=b=c", "[a=b=c][a=b][c]"},
    {EXTENDED, "(ab){2,3}c{0}()", "abababab", "[ababab][ab][]"},
    {EXTENDED, "(x+x+)+y", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "REG_NOMATCH"},
    {EXTENDED, "[]a-c[:digit:]-]+", "x]b-7y", "[]b-7]"},
    {EXTENDED, "[[:<:]]b.", "abx by", "[by]"},
    {EXTENDED, "a{x)\\d", "a{x)d", "[a{x)d]"},
    {EXTENDED | REG_ICASE, "[^a-c]B", "Abxb", "[xb]"},
    {EXTENDED | REG_NEWLINE, "^b.*$", "a\nbc\nd", "[bc]"},
    {EXTENDED, "^b", "a\nb", "REG_NOMATCH"},
    {BASIC, "*a+\\(b\\{2\\}\\)^$x", "*a+bb^$x", "[*a+bb^$x][bb]"},
    {BASIC, "\\(..*\\) \\1$", "so it it", "[it it][it]"},
    {BASIC, "\\(a*\\)*b\\1", "aabaa", "[aabaa][aa]"},
    {BASIC, "a\\|b", "a|b", "[a|b]"},
    {BASIC | REG_ENHANCED, "x\\|b\\+", "abb", "[bb]"},
    {REG_NOSPEC, "a.*", "ab a.*", "[a.*]"},
    {ENHANCED, "\\b(\\w+)\\s\\1\\>", "a bb bb", "[bb bb][bb]"},
    {ENHANCED, "<(.+?)>", "<a><b>", "[<a>][a]"},
    {ENHANCED, "(?i:a)(?#note)\\d\\x41\\Q.*\\E", "A1A.*", "[A1A.*]"},
    {EXTENDED, "", "", "REG_EMPTY"},
    {EXTENDED, "(a|)", "", "REG_EMPTY"},
    {EXTENDED, "*a", "", "REG_BADRPT"},
    {EXTENDED, "a*?", "", "REG_BADRPT"},
    {EXTENDED, "(a", "", "REG_EPAREN"},
    {BASIC, "a\\)", "", "REG_EPAREN"},
    {EXTENDED, "[a", "", "REG_EBRACK"},
    {EXTENDED, "[z-a]", "", "REG_ERANGE"},
    {EXTENDED, "[[:what:]]", "", "REG_ECTYPE"},
    {EXTENDED, "a{256}", "", "REG_BADBR"},
    {EXTENDED, "a{1", "", "REG_EBRACE"},
    {EXTENDED, "a\\", "", "REG_EESCAPE"},
    {BASIC, "\\1", "", "REG_ESUBREG"},
    {EXTENDED, "((a{255}){255}){255}", "", "REG_ESPACE"},
    {EXTENDED, "^..$", "é", "[é]"},
    {},
};

static const struct example in_utf8[] = {
    {EXTENDED, "^.$", "é", "[é]"},
    {EXTENDED, "é+[α-ω]", "aééλ", "[ééλ]"},
    {EXTENDED, "[[:upper:]][[:alpha:]]*", "à Émile!", "[Émile]"},
    {EXTENDED | REG_ICASE, "É", "café", "[é]"},
    {ENHANCED, "\\<t.", "état tu", "[tu]"},
    {EXTENDED, "a",
     "\xff"
     "a",
     "REG_ILLSEQ"},
    {},
};

static void ranges_and_wide_text() {
    regex_t regex;
    regmatch_t match = {2, 5};
    CHECK_EQUAL(regcomp(&regex, "^b+$", REG_EXTENDED), 0);
    CHECK(regexec(&regex, "a\0bbbc", 1, &match, REG_STARTEND) == 0 && match.rm_so == 2);
    CHECK_EQUAL(regexec(&regex, "b", 0, nullptr, REG_NOTBOL), REG_NOMATCH);
    CHECK_EQUAL(regexec(&regex, "b", 0, nullptr, REG_NOTEOL), REG_NOMATCH);
    CHECK_EQUAL(regnexec(&regex, "bbc", 2, 0, nullptr, 0), 0);
    regfree(&regex);
    CHECK_EQUAL(regwcomp(&regex, L"[λμ]+", REG_EXTENDED), 0);
    CHECK(regwexec(&regex, L"aλμb", 1, &match, 0) == 0 && match.rm_so == 1 && match.rm_eo == 3);
    char text[12];
    CHECK_EQUAL(regerror(REG_EPAREN, &regex, text, sizeof text), 25);
    CHECK_STRING(text, "parentheses");
    regfree(&regex);
}

int main() {
    check_all(in_c_locale);
    CHECK(setlocale(LC_ALL, "en_US.UTF-8"));
    check_all(in_utf8);
    ranges_and_wide_text();
}
