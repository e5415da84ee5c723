// The syntax of printf formats, and the arguments that they ask for.
#include "system/core/errors.h"
#include "system/stdio/conversion.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_NUMBERED_ARGUMENTS = 65536 };

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

int parse_decimal(const char **cursor) {
    long value = 0;
    for (; is_digit(**cursor); ++*cursor)
        value = MIN(value * 10 + (**cursor - '0'), INT_MAX);
    return value;
}

inline enum length_modifier parse_length(const char **cursor) {
    for (enum length_modifier length = LENGTH_DEFAULT;; ++*cursor) {
        switch (**cursor) {
        case 'h':
            length = length == LENGTH_SHORT ? LENGTH_CHAR : LENGTH_SHORT;
            break;
        case 'l':
        case 'q':
        case 'j':
        case 't':
        case 'z':
            length = LENGTH_LONG;
            break;
        case 'L':
            length = LENGTH_LONG_DOUBLE;
            break;
        default:
            return length;
        }
    }
}

int parse_argument_number(const char **cursor) {
    const char *end = *cursor;
    int number = parse_decimal(&end);
    if (number == 0 || *end != '$')
        return 0;
    *cursor = end + 1;
    return MIN(number, MOST_NUMBERED_ARGUMENTS + 1);
}

// A width or precision: digits, "*" or "*N$".
static inline int parse_amount(const char **cursor, int *argument, int *last_argument) {
    if (**cursor != '*')
        return parse_decimal(cursor);
    ++*cursor;
    *argument = parse_argument_number(cursor);
    if (*argument == 0)
        *argument = ++*last_argument;
    return 0;
}

static enum argument_type type_of(const struct conversion *conversion, bool has_objects) {
    switch (conversion->letter) {
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
        return conversion->length == LENGTH_LONG ? ARGUMENT_LONG : ARGUMENT_INT;
    case 'c':
    case 'C':
        return ARGUMENT_INT;
    case 's':
    case 'S':
    case 'p':
    case 'n':
        return ARGUMENT_POINTER;
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
        return conversion->length == LENGTH_LONG_DOUBLE ? ARGUMENT_LONG_DOUBLE : ARGUMENT_DOUBLE;
    case '@':
        return has_objects ? ARGUMENT_POINTER : ARGUMENT_NONE;
    default:
        return ARGUMENT_NONE;
    }
}

// All that comes before the length modifier. Returns where it ends.
static const char *parse_layout(const char *text, struct conversion *out, int *last_argument) {
    static const uint8_t flags[UINT8_MAX + 1] = {
        ['-'] = FLAG_LEFT,  ['0'] = FLAG_ZEROS,     ['+'] = FLAG_PLUS,
        [' '] = FLAG_SPACE, ['#'] = FLAG_ALTERNATE, ['\''] = FLAG_GROUPED,
    };
    int number = parse_argument_number(&text);
    if (number)
        *last_argument = number - 1;
    while (flags[(uint8_t)*text])
        out->flags |= flags[(uint8_t)*text++];
    out->width = parse_amount(&text, &out->width_argument, last_argument);
    if (*text == '.') {
        text++;
        out->precision = parse_amount(&text, &out->precision_argument, last_argument);
    }
    return text;
}

void parse_conversion(const char **cursor, struct conversion *out, int *last_argument,
                      bool has_objects) {
    *out = (struct conversion){.precision = -1};
    const char *text = **cursor > '9' ? *cursor : parse_layout(*cursor, out, last_argument);
    out->length = parse_length(&text);
    out->letter = *text;
    if (*text == 'D' || *text == 'O' || *text == 'U') {
        out->letter += 'a' - 'A';
        out->length = LENGTH_LONG;
    }
    out->type = type_of(out, has_objects);
    if (out->type != ARGUMENT_NONE)
        out->value_argument = ++*last_argument;
    *cursor = *text ? text + 1 : text;
}

static void take(struct darwin_arguments *list, enum argument_type type, union argument *out) {
    if (type == ARGUMENT_LONG_DOUBLE)
        out->long_real = va_arg(list->host, darwin_long_double);
    else if (type == ARGUMENT_DOUBLE)
        out->real = va_arg(list->host, double);
    else // Every integer and pointer has an 8-byte slot.
        out->integer = va_arg(list->host, uint64_t);
}

// Returns the highest argument number. With a table, notes each argument's type in its entry.
static int survey(const struct argument_reader *reader, union argument *table) {
    int highest = 0, last_argument = 0;
    for (const char *cursor = reader->format; (cursor = strchr(cursor, '%'));) {
        struct conversion conversion;
        cursor++;
        parse_conversion(&cursor, &conversion, &last_argument, reader->has_objects);
        highest = MAX(highest, conversion.value_argument);
        highest = MAX(highest, MAX(conversion.width_argument, conversion.precision_argument));
        if (table)
            table[conversion.value_argument].integer = conversion.type;
    }
    return highest;
}

[[gnu::cold]] static bool read_all_arguments(struct argument_reader *reader) {
    int count = survey(reader, nullptr);
    if (count > MOST_NUMBERED_ARGUMENTS) {
        errno = DARWIN_EINVAL;
        return false;
    }
    reader->table = calloc(count + 1, sizeof *reader->table);
    if (!reader->table)
        return false;
    survey(reader, reader->table);
    struct darwin_arguments all = darwin_arguments_of(reader->all);
    for (union argument *entry = reader->table + 1; entry <= reader->table + count; entry++)
        take(&all, entry->integer, entry);
    return true;
}

bool read_argument(struct argument_reader *reader, int number, enum argument_type type,
                   union argument *out) {
    if (!reader->table && number == reader->taken + 1) {
        reader->taken++;
        take(&reader->rest, type, out);
        return true;
    }
    if (!reader->table && !read_all_arguments(reader))
        return false;
    *out = reader->table[number];
    return true;
}

void store_integer(void *out, enum length_modifier length, uint64_t value) {
    if (length == LENGTH_CHAR)
        *(uint8_t *)out = value;
    else if (length == LENGTH_SHORT)
        *(uint16_t *)out = value;
    else if (length == LENGTH_LONG)
        *(uint64_t *)out = value;
    else
        *(uint32_t *)out = value;
}
