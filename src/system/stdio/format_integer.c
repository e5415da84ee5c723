// printf's integer conversions.
#include "system/stdio/conversion.h"
#include "system/stdio/digits.h"

enum { MOST_INTEGER_DIGITS = 22 };

static uint64_t cut_to_length(uint64_t value, enum length_modifier length, bool is_signed) {
    static const uint8_t spare_bits[] = {[LENGTH_DEFAULT] = 32,
                                         [LENGTH_CHAR] = 56,
                                         [LENGTH_SHORT] = 48,
                                         [LENGTH_LONG] = 0,
                                         [LENGTH_LONG_DOUBLE] = 32};
    int shift = spare_bits[length];
    return is_signed ? (uint64_t)((int64_t)(value << shift) >> shift) : value << shift >> shift;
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
