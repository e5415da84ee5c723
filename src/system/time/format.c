// strftime and strptime. The host does each plain conversion; Darwin has others, and fewer flags.
#include "system/time/calendar.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

struct output {
    char *next, *end;
};

// What a conversion abbreviates, or NULL.
static const char *expansion_of(char conversion) {
    switch (conversion) {
    case '+':
        return "%a %b %e %H:%M:%S %Z %Y";
    case 'c':
        return "%a %b %e %H:%M:%S %Y";
    case 'F':
        return "%Y-%m-%d";
    case 'v':
        return "%e-%b-%Y";
    default:
        return NULL;
    }
}

static void put(struct output *out, const char *text, size_t length) {
    size_t room = out->end - out->next;
    out->next = mempcpy(out->next, text, length < room ? length : room);
}

static void put_conversion(struct output *out, char padding, char conversion,
                           const struct tm *time) {
    char host_format[8] = {'%', conversion};
    if (conversion == 'Y' || conversion == 'G')
        memcpy(host_format, (char[]){'%', '0', '4', conversion}, 4);
    else if (padding && strchr("deHIjklmMSUVwW", conversion))
        memcpy(host_format, (char[]){'%', padding, conversion}, 3);
    char text[256];
    put(out, text, strftime(text, sizeof text, host_format, time));
}

static void put_time(struct output *out, const char *format, const struct tm *time) {
    for (; *format; format++) {
        if (*format != '%') {
            put(out, format, 1);
            continue;
        }
        char padding = 0;
        for (; format[1] && strchr("-_0EO", format[1]); format++)
            if (!isalpha(format[1]))
                padding = format[1];
        if (format[1])
            format++;
        const char *expansion = expansion_of(*format);
        if (expansion)
            put_time(out, expansion, time);
        else if (strchr("aAbBCdDegGhHIjklmMnprRsStTuUVwWxXyYzZ", *format))
            put_conversion(out, padding, *format, time);
        else
            put(out, format, 1); // without its percent sign
    }
}

size_t darwin_strftime(char *buffer, size_t size, const char *format, const struct tm *time) {
    struct output out = {buffer, buffer + size};
    put_time(&out, format ? format : "%c", time);
    if (out.next == out.end)
        return 0;
    *out.next = '\0';
    return out.next - buffer;
}

struct parse {
    struct tm *time;
    bool has_offset; // the fields are in the zone that tm_gmtoff gives
};

// Only universal time and the local zone have names that Darwin knows.
static const char *parse_zone_name(struct parse *parse, const char *text) {
    size_t length = 0;
    while (isupper((unsigned char)text[length]))
        length++;
    char name[16];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    tzset();
    if (strcmp(name, "GMT") == 0 || strcmp(name, "UTC") == 0) {
        parse->has_offset = true;
        parse->time->tm_gmtoff = 0;
    } else if (strcmp(name, tzname[0]) == 0 || strcmp(name, tzname[1]) == 0) {
        parse->time->tm_isdst = strcmp(name, tzname[0]) != 0;
    } else if (length) {
        return NULL;
    }
    return text + length;
}

// Conversions such as %I and %p depend on each other, so the host gets the longest run it can take.
static const char *parse_time(struct parse *parse, const char *text, const char *format) {
    char run[256];
    size_t length = 0;
    while (text && *format) {
        char conversion = format[0] == '%' ? format[1] : '\0';
        bool is_ours = conversion && strchr("Z+v", conversion);
        if (!is_ours) {
            run[length++] = *format;
            if (conversion)
                run[length++] = conversion;
        }
        format += conversion ? 2 : 1;
        parse->has_offset |= conversion == 'z';
        if (!is_ours && *format && length < sizeof run - 2)
            continue;
        run[length] = '\0';
        length = 0;
        text = strptime(text, run, parse->time);
        if (text && conversion == 'Z')
            text = parse_zone_name(parse, text);
        else if (text && is_ours)
            text = parse_time(parse, text, expansion_of(conversion));
    }
    return text;
}

// Darwin turns a time that names its zone into local time.
char *darwin_strptime(const char *text, const char *format, struct tm *result) {
    struct parse parse = {result, false};
    text = parse_time(&parse, text, format);
    if (text && parse.has_offset) {
        long offset = result->tm_gmtoff;
        time_t seconds = timegm(result) - offset;
        darwin_localtime_r(&seconds, result);
    }
    return (char *)text;
}
