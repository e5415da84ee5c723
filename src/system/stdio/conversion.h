// The inside of the printf engine: one conversion, such as %-8.3lf, parsed and printed.
#pragma once

#include "system/stdio/format.h"

enum length_modifier {
    LENGTH_DEFAULT,
    LENGTH_CHAR,
    LENGTH_SHORT,
    LENGTH_LONG, // l, and ll, q, j, t and z, which are as wide
    LENGTH_LONG_DOUBLE,
};

enum {
    FLAG_LEFT = 1,
    FLAG_ZEROS = 2,
    FLAG_PLUS = 4,
    FLAG_SPACE = 8,
    FLAG_ALTERNATE = 16,
    FLAG_GROUPED = 32,
};

enum argument_type {
    ARGUMENT_NONE,
    ARGUMENT_INT,
    ARGUMENT_LONG,
    ARGUMENT_POINTER,
    ARGUMENT_DOUBLE,
    ARGUMENT_LONG_DOUBLE,
};

union argument {
    uint64_t integer;
    void *pointer;
    double real;
    darwin_long_double long_real;
};

struct conversion {
    char letter; // 0 if the format ends first
    unsigned flags;
    enum length_modifier length;
    enum argument_type type;
    int width, precision; // a negative precision is none
    // Arguments are numbered from 1; 0 is none.
    int width_argument, precision_argument, value_argument;
};

// format_parse.c

// Each parses at *cursor and moves it on. Numbers stop growing at INT_MAX.
int parse_decimal(const char **cursor);
int parse_argument_number(const char **cursor); // the N of "N$", or 0
enum length_modifier parse_length(const char **cursor);

// *cursor is just past the percent sign. *last_argument is the last one that the format has used.
void parse_conversion(const char **cursor, struct conversion *out, int *last_argument,
                      bool has_objects);

// Hands out arguments straight from the list while they are asked for in order.
struct argument_reader {
    const char *format;
    bool has_objects;
    darwin_va_list all;
    struct darwin_arguments rest;
    int taken;
    union argument *table; // from malloc: every argument, once the order is broken
};

bool read_argument(struct argument_reader *reader, int number, enum argument_type type,
                   union argument *out);

// Stores through a pointer to an integer of that length.
void store_integer(void *out, enum length_modifier length, uint64_t value);

// format.c

struct printer {
    struct format_sink *sink;
    const struct format_options *options;
    size_t count;
    bool has_failed;
};

void print_bytes(struct printer *printer, const char *bytes, size_t size);
void print_conversion(struct printer *printer, struct conversion *conversion,
                      const union argument *value);

// For the relatives of printf: prints plain text and %%, and stops just past any other %.
bool print_up_to_conversion(struct printer *printer, const char **cursor);

// Prints the padding before a field whose body takes `size` columns, and its sign or base prefix.
// Returns the padding that close_field prints after the body.
size_t open_field(struct printer *printer, const struct conversion *conversion, const char *prefix,
                  size_t size);
void close_field(struct printer *printer, size_t padding);
void print_zeros(struct printer *printer, size_t count);
void print_field(struct printer *printer, const struct conversion *conversion, const char *prefix,
                 const char *body, size_t size);
void printer_fail(struct printer *printer, int darwin_error);

// format_integer.c, format_real.c and format_text.c

static inline const char *sign_of(const struct conversion *conversion, bool is_negative) {
    if (is_negative)
        return "-";
    if (conversion->flags & FLAG_PLUS)
        return "+";
    return conversion->flags & FLAG_SPACE ? " " : "";
}

static inline const char *separator_of(const struct printer *printer) {
    return darwin_nl_langinfo_l(DARWIN_THOUSEP, printer->options->locale);
}

void print_integer(struct printer *printer, struct conversion *conversion, uint64_t value);
void print_real(struct printer *printer, struct conversion *conversion,
                const union argument *value);
void print_character(struct printer *printer, const struct conversion *conversion, int character);
void print_string(struct printer *printer, const struct conversion *conversion, const void *text);
void print_object(struct printer *printer, const struct conversion *conversion, const void *object);
