// strfmon. Every region that we have puts its sign first, and groups digits in threes.
#include "system/core/errors.h"
#include "system/stdio/conversion.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>

// Nothing longer than a double's own digits is of use in an amount.
enum { MOST_DIGITS = DBL_MAX_10_EXP + 1, AMOUNT_SIZE = 4 * MOST_DIGITS };

struct money_format {
    char fill, sign_style; // the style is '+', '(' or 0
    bool is_ungrouped, has_no_symbol, is_left, is_international;
    int width, whole_digits, fraction_digits; // negative for none
};

static bool parse_flags(const char **cursor, struct money_format *format) {
    for (;; ++*cursor) {
        switch (**cursor) {
        case '=':
            format->fill = *++*cursor;
            if (!format->fill)
                return false;
            break;
        case '+':
        case '(':
            if (format->sign_style)
                return false;
            format->sign_style = **cursor;
            break;
        case '^':
            format->is_ungrouped = true;
            break;
        case '!':
            format->has_no_symbol = true;
            break;
        case '-':
            format->is_left = true;
            break;
        default:
            return true;
        }
    }
}

static bool parse_precision(const char **cursor, char marker, int *out) {
    *out = -1;
    if (**cursor != marker)
        return true;
    const char *digits = ++*cursor;
    *out = parse_decimal(cursor);
    return *cursor > digits && *out <= MOST_DIGITS;
}

static bool parse_format(const char **cursor, struct money_format *format) {
    *format = (struct money_format){.fill = ' '};
    if (!parse_flags(cursor, format))
        return false;
    format->width = parse_decimal(cursor);
    if (!parse_precision(cursor, '#', &format->whole_digits) ||
        !parse_precision(cursor, '.', &format->fraction_digits))
        return false;
    char letter = *(*cursor)++;
    format->is_international = letter == 'i';
    return letter == 'i' || letter == 'n';
}

static char *write_amount(char *out, double amount, const struct money_format *format,
                          const struct darwin_lconv *rules) {
    int fraction_digits = format->fraction_digits;
    if (fraction_digits < 0)
        fraction_digits = rules->frac_digits == CHAR_MAX ? 2 : rules->frac_digits;
    char digits[2 * MOST_DIGITS + 2];
    snprintf(digits, sizeof digits, "%.*f", fraction_digits, amount);
    int whole = strcspn(digits, ".");
    const char *separator = format->is_ungrouped ? "" : rules->mon_thousands_sep;
    if (format->whole_digits > whole) {
        int missing_separators = *separator ? (format->whole_digits - 1) / 3 - (whole - 1) / 3 : 0;
        int fill = format->whole_digits - whole + missing_separators;
        out = (char *)memset(out, format->fill, fill) + fill;
    }
    out += group_digits(out, digits, whole, separator);
    if (digits[whole] && *rules->mon_decimal_point)
        digits[whole] = *rules->mon_decimal_point;
    return stpcpy(out, digits + whole);
}

static void write_money(char *out, double value, const struct money_format *format,
                        const struct darwin_lconv *rules) {
    bool is_bracketed = format->sign_style == '(', is_aligned = format->whole_digits >= 0;
    const char *symbol = format->is_international ? rules->int_curr_symbol : rules->currency_symbol;
    if (format->has_no_symbol)
        symbol = "";
    int symbol_length = strcspn(symbol, " ");
    const char *space = *symbol && rules->p_sep_by_space == 1 ? " " : "";
    if (value < 0)
        *out++ = is_bracketed ? '(' : '-';
    else if (is_aligned)
        *out++ = ' ';
    if (rules->p_cs_precedes)
        out += sprintf(out, "%.*s%s", symbol_length, symbol, space);
    out = write_amount(out, fabs(value), format, rules);
    if (!rules->p_cs_precedes)
        out += sprintf(out, "%s%.*s", space, symbol_length, symbol);
    if (is_bracketed && (value < 0 || is_aligned))
        strcpy(out, value < 0 ? ")" : " ");
}

ssize_t darwin_vstrfmon_l(char *out, size_t size, struct locale *locale, const char *cursor,
                          darwin_va_list list) {
    struct darwin_arguments arguments = darwin_arguments_of(list);
    struct format_sink sink = {out, size};
    struct printer printer = {&sink, &(struct format_options){locale}};
    while (print_up_to_conversion(&printer, &cursor)) {
        struct money_format format;
        if (!parse_format(&cursor, &format))
            return darwin_fail(DARWIN_EINVAL);
        char text[AMOUNT_SIZE];
        write_money(text, va_arg(arguments.host, double), &format, darwin_localeconv_l(locale));
        struct conversion field = {.flags = format.is_left ? FLAG_LEFT : 0, .width = format.width};
        print_field(&printer, &field, "", text, strlen(text));
    }
    if (printer.count >= size)
        return darwin_fail(DARWIN_E2BIG);
    *sink.next = '\0';
    return printer.count;
}

ssize_t darwin_vstrfmon(char *out, size_t size, const char *cursor, darwin_va_list list) {
    return darwin_vstrfmon_l(out, size, locale_current(), cursor, list);
}
