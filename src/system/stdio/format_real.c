// printf's floating-point conversions. The host generates the digits of all but the usual ones.
#include "system/core/errors.h"
#include "system/stdio/conversion.h"
#include "system/stdio/digits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_REAL_SIZE = 512 };

static bool is_hexadecimal(const struct conversion *conversion) {
    return conversion->letter == 'a' || conversion->letter == 'A';
}

// Where long double is only a double, it is printed as one.
static bool is_extended(const struct conversion *conversion) {
    return conversion->type == ARGUMENT_LONG_DOUBLE && sizeof(darwin_long_double) > sizeof(double);
}

// Has the host print the number with neither padding nor a plus sign.
static int generate(char *out, size_t size, const struct conversion *conversion,
                    const union argument *value) {
    char buffer[sizeof "%#.2147483647Lf"] = "", *format = buffer + sizeof buffer - 1;
    bool is_alternate = conversion->flags & FLAG_ALTERNATE;
    *--format = conversion->letter;
    if (is_extended(conversion))
        *--format = 'L';
    if (conversion->precision >= 0) {
        format = write_decimal(format, conversion->precision);
        *--format = '.';
    }
    if (is_alternate)
        *--format = '#';
    *--format = '%';
    if (is_extended(conversion))
        return snprintf(out, size, format, value->long_real);
    return is_alternate ? snprintf(out, size, format, value->real)
                        : strfromd(out, size, format, value->real);
}

// Darwin prints a subnormal with a leading 1, as in 0x1p-1074, where the host has 0x0.…1p-1022.
static int generate_subnormal(char *out, size_t size, const struct conversion *conversion,
                              double value) {
    enum { SCALE = 64 }; // enough to make it normal, and leaves the exponent three digits
    int length = generate(out, size, conversion, &(union argument){.real = ldexp(value, SCALE)});
    if (length < 0 || (size_t)length >= size)
        return length + (length >= 0);
    char *exponent = strpbrk(out, "pP") + 1;
    size_t used = exponent - out;
    return used + snprintf(exponent, size - used, "%ld", strtol(exponent, nullptr, 10) - SCALE);
}

static int generate_as_darwin(char *out, size_t size, const struct conversion *conversion,
                              const union argument *value) {
    if (is_extended(conversion))
        return generate(out, size, conversion, value);
    if (is_hexadecimal(conversion) && fpclassify(value->real) == FP_SUBNORMAL)
        return generate_subnormal(out, size, conversion, value->real);
    int length = 0;
    if (!(conversion->flags & FLAG_ALTERNATE))
        length = write_short_real(out, value->real, conversion->letter, conversion->precision);
    return length ? length : generate(out, size, conversion, value);
}

static void print_grouped(struct printer *printer, const struct conversion *conversion,
                          const char *prefix, const char *body, size_t size) {
    size_t whole = strspn(body, "0123456789");
    char *grouped = malloc(GROUPED_SIZE(size));
    if (!grouped) {
        printer_fail(printer, DARWIN_ENOMEM);
        return;
    }
    char *fraction = grouped + group_digits(grouped, body, whole, separator_of(printer));
    char *end = mempcpy(fraction, body + whole, size - whole);
    print_field(printer, conversion, prefix, grouped, end - grouped);
    free(grouped);
}

static void lay_out_real(struct printer *printer, struct conversion *conversion, char *text,
                         size_t size) {
    char *body = text + (*text == '-'), prefix[sizeof "-0x"] = "";
    if (*body != 'n' && *body != 'N') // A NaN has no sign.
        *prefix = *sign_of(conversion, *text == '-');
    if (*body > '9') {
        conversion->flags &= ~FLAG_ZEROS;
    } else if (is_hexadecimal(conversion)) {
        strncat(prefix, body, 2);
        body += 2;
    }
    size -= body - text;
    char decimal_point = locale_decimal_point(printer->options->locale);
    char *point = decimal_point == '.' ? nullptr : strchr(body, '.');
    if (point)
        *point = decimal_point;
    if (conversion->flags & FLAG_GROUPED)
        print_grouped(printer, conversion, prefix, body, size);
    else
        print_field(printer, conversion, prefix, body, size);
}

void print_real(struct printer *printer, struct conversion *conversion,
                const union argument *value) {
    char usual[USUAL_REAL_SIZE], *text = usual;
    int length = generate_as_darwin(usual, sizeof usual, conversion, value);
    if (length >= (int)sizeof usual && (text = malloc(length + 1L)))
        length = generate_as_darwin(text, length + 1L, conversion, value);
    if (length < 0 || !text)
        printer_fail(printer, errno_to_darwin(errno));
    else
        lay_out_real(printer, conversion, text, length);
    if (text != usual)
        free(text);
}
