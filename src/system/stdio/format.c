// The printf engine's main loop, and the layout of a field.
#include "system/core/errors.h"
#include "system/locale/utf8.h"
#include "system/memory/mapping.h"
#include "system/stdio/conversion.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

void printer_fail(struct printer *printer, int darwin_error) {
    printer->has_failed = true;
    errno = darwin_error;
}

static size_t columns_of(const struct printer *printer, const char *bytes, size_t size) {
    size_t columns = size;
    if (printer->options->is_wide)
        for (size_t i = 0; i < size; i++)
            columns -= utf8_is_continuation(bytes[i]);
    return columns;
}

// Takes up to `size` bytes of the sink, and returns how many; 0 if the rest is to be dropped.
static size_t claim(struct printer *printer, size_t size) {
    struct format_sink *sink = printer->sink;
    if (sink->room == 0 && sink->make_room && !printer->has_failed)
        printer->has_failed = !sink->make_room(sink);
    size = MIN(size, sink->room);
    sink->room -= size;
    sink->next += size;
    return size;
}

[[gnu::noinline]] static void print_in_parts(struct printer *printer, const char *bytes,
                                             size_t size) {
    printer->count += columns_of(printer, bytes, size);
    for (size_t part; size > 0 && (part = claim(printer, size)); bytes += part, size -= part)
        memcpy(printer->sink->next - part, bytes, part);
}

inline void print_bytes(struct printer *printer, const char *bytes, size_t size) {
    struct format_sink *sink = printer->sink;
    if (size >= sink->room || printer->options->is_wide) {
        print_in_parts(printer, bytes, size);
        return;
    }
    char *out = sink->next;
    printer->count += size;
    sink->room -= size;
    sink->next += size;
    if (size == 1)
        *out = *bytes;
    else
        memcpy(out, bytes, size);
}

bool print_up_to_conversion(struct printer *printer, const char **cursor) {
    for (; **cursor; print_bytes(printer, (*cursor)++, 1)) {
        if (**cursor != '%')
            continue;
        if (*++*cursor != '%')
            return true;
    }
    return false;
}

static void print_repeated(struct printer *printer, char byte, size_t count) {
    printer->count += count;
    if (printer->count > INT_MAX)
        return;
    for (size_t part; count > 0 && (part = claim(printer, count)); count -= part)
        memset(printer->sink->next - part, byte, part);
}

void print_zeros(struct printer *printer, size_t count) { print_repeated(printer, '0', count); }
void close_field(struct printer *printer, size_t padding) { print_repeated(printer, ' ', padding); }

size_t open_field(struct printer *printer, const struct conversion *conversion, const char *prefix,
                  size_t size) {
    size_t prefix_size = *prefix ? strlen(prefix) : 0, width = conversion->width;
    size_t padding = width - MIN(width, prefix_size + size);
    unsigned alignment = conversion->flags & (FLAG_LEFT | FLAG_ZEROS);
    if (padding && !alignment)
        print_repeated(printer, ' ', padding);
    if (prefix_size)
        print_bytes(printer, prefix, prefix_size);
    if (alignment == FLAG_ZEROS)
        print_zeros(printer, padding);
    return alignment & FLAG_LEFT ? padding : 0;
}

void print_field(struct printer *printer, const struct conversion *conversion, const char *prefix,
                 const char *body, size_t size) {
    if (conversion->width == 0 && !*prefix) {
        print_bytes(printer, body, size);
        return;
    }
    size_t padding = open_field(printer, conversion, prefix, columns_of(printer, body, size));
    print_bytes(printer, body, size);
    if (padding)
        close_field(printer, padding);
}

void print_conversion(struct printer *printer, struct conversion *conversion,
                      const union argument *value) {
    switch (conversion->letter) {
    case '\0':
        break;
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
    case 'p':
        print_integer(printer, conversion, value->integer);
        break;
    case 'c':
    case 'C':
        print_character(printer, conversion, value->integer);
        break;
    case 's':
    case 'S':
        print_string(printer, conversion, value->pointer);
        break;
    case 'n':
        if (value->pointer)
            store_integer(value->pointer, conversion->length, printer->count);
        break;
    default:
        if (conversion->type == ARGUMENT_NONE) // %%, and any letter that means nothing
            print_field(printer, conversion, "", &conversion->letter, 1);
        else if (conversion->letter == '@')
            print_object(printer, conversion, value->pointer);
        else
            print_real(printer, conversion, value);
    }
}

static bool read_operands(struct argument_reader *reader, struct conversion *conversion,
                          union argument *value) {
    if (conversion->width_argument) {
        if (!read_argument(reader, conversion->width_argument, ARGUMENT_INT, value))
            return false;
        long width = (int)value->integer;
        conversion->flags |= width < 0 ? FLAG_LEFT : 0;
        conversion->width = MIN(labs(width), INT_MAX);
    }
    if (conversion->precision_argument) {
        if (!read_argument(reader, conversion->precision_argument, ARGUMENT_INT, value))
            return false;
        conversion->precision = (int)value->integer;
    }
    return !conversion->value_argument ||
           read_argument(reader, conversion->value_argument, conversion->type, value);
}

int format_to_sink(struct format_sink *sink, const struct format_options *options,
                   const char *format, darwin_va_list list) {
    struct printer printer = {sink, options};
    struct argument_reader reader = {format, options->describe_object != nullptr, list,
                                     darwin_arguments_of(list)};
    int last_argument = 0;
    for (const char *cursor = format; *cursor && !printer.has_failed;) {
        if (*cursor != '%') {
            const char *end = cursor[1] == '%' || !cursor[1] ? cursor + 1 : strchrnul(cursor, '%');
            print_bytes(&printer, cursor, end - cursor);
            cursor = end;
            continue;
        }
        struct conversion conversion;
        union argument value;
        cursor++;
        parse_conversion(&cursor, &conversion, &last_argument, reader.has_objects);
        if (conversion.letter == 'n' && !options->is_wide && memory_is_writable(format))
            stop_program("printf: %%n used in a non-immutable format string");
        if (read_operands(&reader, &conversion, &value))
            print_conversion(&printer, &conversion, &value);
        else
            printer.has_failed = true;
    }
    if (reader.table)
        free(reader.table);
    if (printer.has_failed)
        return -1;
    return printer.count >= INT_MAX ? darwin_fail(DARWIN_EOVERFLOW) : (int)printer.count;
}

bool grow_sink(struct format_sink *sink) {
    struct growing_sink *growing = (struct growing_sink *)sink;
    size_t used = sink->next - growing->start, room = MAX(used, 128);
    char *grown = realloc(growing->start, used + room);
    if (!grown)
        return false;
    growing->start = grown;
    sink->next = grown + used;
    sink->room = room;
    return true;
}

char *finish_growing_sink(struct growing_sink *growing, bool is_good) {
    if (!is_good || (growing->sink.room == 0 && !grow_sink(&growing->sink))) {
        free(growing->start);
        return nullptr;
    }
    *growing->sink.next = '\0';
    return growing->start;
}

int format_to_string(char **out, const struct format_options *options, const char *format,
                     darwin_va_list list) {
    struct growing_sink growing = GROWING_SINK;
    int length = format_to_sink(&growing.sink, options, format, list);
    *out = finish_growing_sink(&growing, length >= 0);
    return *out ? length : -1;
}
