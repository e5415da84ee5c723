// strftime and wcsftime. The host works out the numbers; names and formats come from the locale.
#include "system/core/translate.h"
#include "system/time/conversions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct output {
    char *next, *end;
    struct locale *locale;
};

const char *conversion_expansion(char conversion, struct locale *locale) {
    static const struct {
        char conversion, format[20];
        int locale_item;
    } expansions[] = {
        {'c', "", DARWIN_D_T_FMT},
        {'x', "", DARWIN_D_FMT},
        {'X', "", DARWIN_T_FMT},
        {'r', "", DARWIN_T_FMT_AMPM},
        {'D', "%m/%d/%y"},
        {'F', "%Y-%m-%d"},
        {'R', "%H:%M"},
        {'T', "%H:%M:%S"},
        {'v', "%e-%b-%Y"},
        {'+', "%a %b %e %X %Z %Y"},
    };
    for (size_t i = 0; i < COUNT_OF(expansions); i++)
        if (expansions[i].conversion == conversion)
            return *expansions[i].format ? expansions[i].format
                                         : darwin_nl_langinfo_l(expansions[i].locale_item, locale);
    return nullptr;
}

static const char *nth_name(int first_item, unsigned number, unsigned count,
                            struct locale *locale) {
    return number < count ? darwin_nl_langinfo_l(first_item + number, locale) : "?";
}

// Null for a conversion that is not a name.
static const char *name_for(char conversion, const struct tm *time, struct locale *locale) {
    switch (conversion) {
    case 'a':
        return nth_name(DARWIN_ABDAY_1, time->tm_wday, 7, locale);
    case 'A':
        return nth_name(DARWIN_DAY_1, time->tm_wday, 7, locale);
    case 'b':
    case 'h':
        return nth_name(DARWIN_ABMON_1, time->tm_mon, 12, locale);
    case 'B':
        return nth_name(DARWIN_MON_1, time->tm_mon, 12, locale);
    case 'p':
        return nth_name(DARWIN_AM_STR, time->tm_hour >= 12, 2, locale);
    default:
        return nullptr;
    }
}

static void put(struct output *out, const char *text, size_t length) {
    size_t room = out->end - out->next;
    out->next = mempcpy(out->next, text, length < room ? length : room);
}

static void put_from_host(struct output *out, char padding, char conversion,
                          const struct tm *time) {
    char host_format[8] = {'%', conversion};
    if (conversion == 'Y' || conversion == 'G')
        memcpy(host_format, (char[]){'%', '0', '4', conversion}, 4);
    else if (padding && strchr("deHIjklmMSUVW", conversion))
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
        const char *text;
        if (strchr("CdegGHIjklmMnsStuUVwWyYzZ", *format))
            put_from_host(out, padding, *format, time);
        else if ((text = name_for(*format, time, out->locale)))
            put(out, text, strlen(text));
        else if ((text = conversion_expansion(*format, out->locale)))
            put_time(out, text, time);
        else
            put(out, format, 1); // without its percent sign
    }
}

size_t darwin_strftime_l(char *buffer, size_t size, const char *format, const struct tm *time,
                         struct locale *locale) {
    struct output out = {buffer, buffer + size, locale};
    put_time(&out, format ? format : "%c", time);
    if (out.next == out.end)
        return 0;
    *out.next = '\0';
    return out.next - buffer;
}

size_t darwin_strftime(char *buffer, size_t size, const char *format, const struct tm *time) {
    return darwin_strftime_l(buffer, size, format, time, locale_current());
}

size_t darwin_wcsftime_l(darwin_wchar_t *out, size_t room, const darwin_wchar_t *format,
                         const struct tm *time, struct locale *locale) {
    size_t format_size = darwin_wcstombs_l(nullptr, format, 0, locale) + 1;
    size_t longest = darwin____mb_cur_max_l(locale);
    if (format_size == 0)
        return 0;
    char *narrow_format = malloc(format_size), *text = reallocarray(nullptr, room, longest);
    size_t count = 0;
    if (narrow_format && text) {
        darwin_wcstombs_l(narrow_format, format, format_size, locale);
        if (darwin_strftime_l(text, room * longest, narrow_format, time, locale) > 0)
            count = darwin_mbstowcs_l(out, text, room, locale);
        else if (room > 0)
            *out = 0;
    }
    free(narrow_format);
    free(text);
    return count < room ? count : 0;
}

size_t darwin_wcsftime(darwin_wchar_t *out, size_t room, const darwin_wchar_t *format,
                       const struct tm *time) {
    return darwin_wcsftime_l(out, room, format, time, locale_current());
}
