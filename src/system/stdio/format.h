// Darwin's printf engine, which writes into any sink.
#pragma once

#include "arch/arch.h"
#include "system/locale/locale.h"

// A window of memory to write into.
struct format_sink {
    char *next;
    size_t room;
    // Makes room when there is none, or fails and sets errno. If null, the excess is only counted.
    bool (*make_room)(struct format_sink *sink);
};

struct format_options {
    struct locale *locale; // null is the C locale
    // The format and the output are wide text as utf8_encode writes it, and widths count
    // characters.
    bool is_wide;
    // Makes %@ print the text that this returns from malloc, and %C and %S take UTF-16.
    char *(*describe_object)(const void *object);
};

// Each returns the length of the whole output, or -1.
int format_to_sink(struct format_sink *sink, const struct format_options *options,
                   const char *format, darwin_va_list list);

// The text is from malloc and ends in a zero byte; null on failure.
int format_to_string(char **out, const struct format_options *options, const char *format,
                     darwin_va_list list);

// A sink whose memory is from malloc and grows. It starts as GROWING_SINK.
struct growing_sink {
    struct format_sink sink;
    char *start;
};

bool grow_sink(struct format_sink *sink);
#define GROWING_SINK {.sink.make_room = grow_sink}

// Ends the text with a zero byte and returns it; if `is_good` is false, frees it and returns null.
char *finish_growing_sink(struct growing_sink *growing, bool is_good);
