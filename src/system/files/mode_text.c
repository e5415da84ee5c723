// Modes and flags as ls and chmod write them.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/files/abi.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void darwin_strmode(int mode, char *text) {
    static const struct {
        int bit, column;
        char letters[3]; // without and with the right to execute
    } specials[] = {{S_ISUID, 3, "Ss"}, {S_ISGID, 6, "Ss"}, {S_ISVTX, 9, "Tt"}};
    memcpy(text, "?rwxrwxrwx ", sizeof "?rwxrwxrwx ");
    text[0] = "?pc?d?b?-?l?s?w?"[IFTODT(mode)];
    for (int column = 1; column <= 9; column++)
        if (!(mode & S_IRUSR >> (column - 1)))
            text[column] = '-';
    for (size_t i = 0; i < COUNT_OF(specials); i++)
        if (mode & specials[i].bit)
            text[specials[i].column] = specials[i].letters[text[specials[i].column] == 'x'];
}

// Reads a run of `letters`, each of which stands for its entry of `bits`.
static int read_letters(const char **text, const char *letters, const int *bits) {
    int all = 0;
    for (const char *found; **text && (found = strchr(letters, **text)); ++*text)
        all |= bits[found - letters];
    return all;
}

// Applies one clause, such as "go-w+X", and leaves *text after it. Returns -1 if it has no
// operator.
static int apply_clause(const char **text, int mode, int original, int mask) {
    enum { EVERYONE = 0111 };
    int who = read_letters(
        text, "ugoa",
        (int[]){S_ISUID | S_ISVTX | S_IRWXU, S_ISGID | S_ISVTX | S_IRWXG, S_IRWXO, ALLPERMS});
    if (!**text || !strchr("+-=", **text))
        return -1;
    while (**text && strchr("+-=", **text)) {
        char action = *(*text)++;
        const int meanings[] = {4 * EVERYONE,
                                2 * EVERYONE,
                                EVERYONE,
                                S_ISDIR(original) || (original & EVERYONE) ? EVERYONE : 0,
                                S_ISUID | S_ISGID,
                                S_ISVTX,
                                (mode >> 6 & 7) * EVERYONE,
                                (mode >> 3 & 7) * EVERYONE,
                                (mode & 7) * EVERYONE};
        int bits = read_letters(text, "rwxXstugo", meanings) & (who ? who : ~mask);
        if (action == '=')
            mode &= ~((who ? who : ALLPERMS) & ~S_ISVTX);
        mode = action == '-' ? mode & ~bits : mode | bits;
    }
    return mode;
}

// What setmode makes is the text, with the umask of that moment.
struct mode_change {
    int mask;
    char text[];
};

static int changed_mode(const struct mode_change *change, int original) {
    const char *text = change->text;
    if (*text >= '0' && *text <= '9') {
        char *end;
        long absolute = strtol(text, &end, 8);
        return *end || absolute > ALLPERMS ? -1 : (original & ~ALLPERMS) | (int)absolute;
    }
    int mode = original;
    while ((mode = apply_clause(&text, mode, original, change->mask)) >= 0 && *text == ',')
        text++;
    return *text ? -1 : mode;
}

struct mode_change *darwin_setmode(const char *text) {
    struct mode_change *change = malloc(sizeof *change + strlen(text) + 1);
    if (!change)
        return nullptr;
    umask(change->mask = (int)umask(ACCESSPERMS));
    memcpy(change->text, text, strlen(text) + 1);
    if (changed_mode(change, 0) >= 0)
        return change;
    free(change);
    errno = DARWIN_EINVAL;
    return nullptr;
}

int darwin_getmode(const struct mode_change *change, int mode) {
    return changed_mode(change, mode);
}

// From chflags(1). The first name of a flag is the one that is written.
static const struct {
    char name[12];
    uint32_t flag;
} flag_names[] = {
    {"sappnd", DARWIN_SF_APPEND},         {"sappend", DARWIN_SF_APPEND},
    {"arch", DARWIN_SF_ARCHIVED},         {"archived", DARWIN_SF_ARCHIVED},
    {"schg", DARWIN_SF_IMMUTABLE},        {"schange", DARWIN_SF_IMMUTABLE},
    {"simmutable", DARWIN_SF_IMMUTABLE},  {"sunlnk", DARWIN_SF_NOUNLINK},
    {"restricted", DARWIN_SF_RESTRICTED}, {"uappnd", DARWIN_UF_APPEND},
    {"uappend", DARWIN_UF_APPEND},        {"uchg", DARWIN_UF_IMMUTABLE},
    {"uchange", DARWIN_UF_IMMUTABLE},     {"uimmutable", DARWIN_UF_IMMUTABLE},
    {"nodump", DARWIN_UF_NODUMP},         {"opaque", DARWIN_UF_OPAQUE},
    {"hidden", DARWIN_UF_HIDDEN},         {"compressed", DARWIN_UF_COMPRESSED},
};

char *darwin_fflagstostr(unsigned long flags) {
    char *text = calloc(1, sizeof flag_names), *end = text;
    for (size_t i = 0; text && i < COUNT_OF(flag_names); i++) {
        if (flags & flag_names[i].flag)
            end = stpcpy(stpcpy(end, end > text ? "," : ""), flag_names[i].name);
        flags &= ~flag_names[i].flag;
    }
    return text;
}

static bool is_negation(const char *longer, const char *shorter) {
    return strncmp(longer, "no", 2) == 0 && strcmp(longer + 2, shorter) == 0;
}

// After a failure, *text is the word at fault.
int darwin_strtofflags(char **text, unsigned long *set, unsigned long *clear) {
    unsigned long unwanted;
    set = set ? set : &unwanted;
    clear = clear ? clear : &unwanted;
    *set = *clear = 0;
    for (char *rest = *text; rest;) {
        const char *word = *text = strsep(&rest, "\t ,");
        bool known = !*word;
        for (size_t i = 0; i < COUNT_OF(flag_names) && !known; i++) {
            const char *name = flag_names[i].name;
            bool negated = is_negation(word, name) || is_negation(name, word);
            if ((known = negated || strcmp(word, name) == 0))
                *(negated ? clear : set) |= flag_names[i].flag;
        }
        if (!known)
            return 1;
    }
    return 0;
}
