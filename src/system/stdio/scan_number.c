// scanf's numbers: collect what could be one, let the host convert it, and give back what it
// leaves.
#include "system/stdio/scanner.h"

#include <stdlib.h>
#include <string.h>

#define DECIMAL_DIGITS "0123456789"
#define HEX_DIGITS DECIMAL_DIGITS "abcdef"

struct token {
    struct scanner *scanner;
    size_t room; // what is left of the field's width
};

static struct token start_token(struct scanner *scanner, const struct scan_field *field) {
    struct format_sink *sink = &scanner->token.sink;
    sink->room += sink->next - scanner->token.start;
    sink->next = scanner->token.start;
    return (struct token){scanner, field->width};
}

static inline bool is_among(const char *choices, int unit) {
    int lower = unit >= 'A' && unit <= 'Z' ? unit + 'a' - 'A' : unit;
    while (*choices && *choices != lower)
        choices++;
    return *choices;
}

// Takes the next unit if it is one of `choices`, in either case.
static inline bool accept(struct token *token, const char *choices) {
    struct format_sink *sink = &token->scanner->token.sink;
    if (token->room == 0 || (sink->room < 2 && !grow_sink(sink)))
        return false;
    int unit = scanner_get(token->scanner);
    if (!is_among(choices, unit)) {
        scanner_unget(token->scanner, unit);
        return false;
    }
    *sink->next++ = unit;
    sink->room--;
    token->room--;
    return true;
}

static bool accept_all(struct token *token, const char *choices) {
    size_t room = token->room;
    while (accept(token, choices))
        continue;
    return token->room < room;
}

static bool accept_word(struct token *token, const char *word) {
    while (*word && accept(token, (char[]){*word, '\0'}))
        word++;
    return *word == '\0';
}

static char *finish_token(struct scanner *scanner) {
    static char nothing[] = "";
    if (!scanner->token.start)
        return nothing;
    *scanner->token.sink.next = '\0';
    return scanner->token.start;
}

static enum scan_result give_back(struct scanner *scanner, const char *text, const char *used_end) {
    for (const char *end = text + strlen(text); end > used_end;)
        scanner_unget(scanner, *--end);
    return used_end > text ? SCAN_MATCHED : SCAN_MISMATCHED;
}

static int base_of(char letter) {
    if (letter == 'x' || letter == 'X' || letter == 'p')
        return 16;
    if (letter == 'o')
        return 8;
    return letter == 'i' ? 0 : 10;
}

enum scan_result scan_integer(struct scanner *scanner, const struct scan_field *field) {
    struct token token = start_token(scanner, field);
    int base = base_of(field->letter);
    accept(&token, "+-");
    if ((base == 0 || base == 16) && accept(&token, "0")) {
        if (accept(&token, "x"))
            base = 16;
        else if (base == 0)
            base = 8;
    }
    if (base == 16)
        accept_all(&token, HEX_DIGITS);
    else
        accept_all(&token, base == 8 ? "01234567" : DECIMAL_DIGITS);

    char *text = finish_token(scanner), *end;
    bool is_signed = field->letter == 'd' || field->letter == 'i';
    uint64_t value = is_signed ? (uint64_t)strtol(text, &end, base) : strtoul(text, &end, base);
    if (field->out && end > text)
        store_integer(field->out, field->letter == 'p' ? LENGTH_LONG : field->length, value);
    return give_back(scanner, text, end);
}

static void accept_real(struct token *token, char point) {
    accept(token, "+-");
    if (accept(token, "i")) {
        accept_word(token, "nfinity");
    } else if (accept(token, "n")) {
        if (accept_word(token, "an(")) {
            accept_all(token, HEX_DIGITS "ghijklmnopqrstuvwxyz_");
            accept(token, ")");
        }
    } else {
        bool has_digits = accept(token, "0"), is_hex = has_digits && accept(token, "x");
        const char *digits = is_hex ? HEX_DIGITS : DECIMAL_DIGITS;
        has_digits |= accept_all(token, digits);
        if (accept(token, (char[]){point, '\0'}))
            has_digits |= accept_all(token, digits);
        if (has_digits && accept(token, is_hex ? "p" : "e")) {
            accept(token, "+-");
            accept_all(token, DECIMAL_DIGITS);
        }
    }
}

enum scan_result scan_real(struct scanner *scanner, const struct scan_field *field) {
    struct token token = start_token(scanner, field);
    accept_real(&token, locale_decimal_point(scanner->locale));
    char *text = finish_token(scanner), *end;
    union {
        float single;
        double real;
        darwin_long_double extended;
    } value = {};
    size_t size;
    if (field->length == LENGTH_LONG_DOUBLE) {
        value.extended = darwin_strtold_l(text, &end, scanner->locale);
        size = sizeof value.extended;
    } else if (field->length == LENGTH_LONG) {
        value.real = darwin_strtod_l(text, &end, scanner->locale);
        size = sizeof value.real;
    } else {
        value.single = darwin_strtof_l(text, &end, scanner->locale);
        size = sizeof value.single;
    }
    if (field->out && end > text)
        memcpy(field->out, &value, size);
    return give_back(scanner, text, end);
}
