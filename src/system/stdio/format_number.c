// printf's integer and floating-point conversions. The host generates the digits of the latter.
#include "system/core/errors.h"
#include "system/stdio/conversion.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INTEGER_DIGITS = 22, USUAL_REAL_SIZE = 512 };

static const char *sign_of(const struct conversion *conversion, bool is_negative) {
    if (is_negative)
        return "-";
    if (conversion->flags & FLAG_PLUS)
        return "+";
    return conversion->flags & FLAG_SPACE ? " " : "";
}

// Writes backwards from `end`, and nothing for 0. Inlined, so that it divides by a constant.
static inline char *write_digits(char *end, uint64_t value, unsigned base, const char *alphabet) {
    for (; value; value /= base)
        *--end = alphabet[value % base];
    return end;
}

static char *write_decimal(char *end, uint64_t value) {
    return write_digits(end, value, 10, "0123456789");
}

static uint64_t cut_to_length(uint64_t value, enum length_modifier length, bool is_signed) {
    static const uint8_t spare_bits[] = {[LENGTH_DEFAULT] = 32,
                                         [LENGTH_CHAR] = 56,
                                         [LENGTH_SHORT] = 48,
                                         [LENGTH_LONG] = 0,
                                         [LENGTH_LONG_DOUBLE] = 32};
    int shift = spare_bits[length];
    return is_signed ? (uint64_t)((int64_t)(value << shift) >> shift) : value << shift >> shift;
}

static const char *separator_of(const struct printer *printer) {
    return darwin_nl_langinfo_l(DARWIN_THOUSEP, printer->options->locale);
}

void print_integer(struct printer *printer, struct conversion *conversion, uint64_t value) {
    char letter = conversion->letter;
    char buffer[MOST_INTEGER_DIGITS + 1], grouped[GROUPED_SIZE(MOST_INTEGER_DIGITS)];
    char *end = buffer + sizeof buffer, *digits;
    bool is_signed = letter == 'd' || letter == 'i', is_decimal = is_signed || letter == 'u';
    bool is_alternate = conversion->flags & FLAG_ALTERNATE;
    const char *prefix = "";
    if (letter != 'p')
        value = cut_to_length(value, conversion->length, is_signed);
    if (is_signed) {
        prefix = sign_of(conversion, (int64_t)value < 0);
        value = (int64_t)value < 0 ? -value : value;
    }
    if (is_decimal) {
        digits = write_decimal(end, value);
    } else if (letter == 'o') {
        digits = write_digits(end, value, 8, "01234567");
        if (is_alternate)
            *--digits = '0';
    } else {
        digits =
            write_digits(end, value, 16, letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef");
        if (letter == 'p' || (is_alternate && value))
            prefix = letter == 'X' ? "0X" : "0x";
    }
    if (digits == end && conversion->precision != 0)
        *--digits = '0';

    size_t size = end - digits;
    size_t zeros = conversion->precision > (int)size ? conversion->precision - size : 0;
    if (conversion->flags & FLAG_GROUPED && is_decimal) {
        size = group_digits(grouped, digits, size, separator_of(printer));
        digits = grouped;
    }
    if (conversion->precision >= 0)
        conversion->flags &= ~FLAG_ZEROS;
    if (zeros == 0) {
        print_field(printer, conversion, prefix, digits, size);
        return;
    }
    size_t padding = open_field(printer, conversion, prefix, zeros + size);
    print_zeros(printer, zeros);
    print_bytes(printer, digits, size);
    close_field(printer, padding);
}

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
    return used + snprintf(exponent, size - used, "%d", atoi(exponent) - SCALE);
}

static int generate_as_darwin(char *out, size_t size, const struct conversion *conversion,
                              const union argument *value) {
    if (is_hexadecimal(conversion) && !is_extended(conversion) &&
        fpclassify(value->real) == FP_SUBNORMAL)
        return generate_subnormal(out, size, conversion, value->real);
    return generate(out, size, conversion, value);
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
    char *point = decimal_point == '.' ? NULL : strchr(body, '.');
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
