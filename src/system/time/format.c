// strftime. The host works out the numbers; names and formats come from the program's locale.
#include "system/core/translate.h"
#include "system/time/calendar.h"
#include "system/time/conversions.h"

#include <ctype.h>
#include <string.h>

struct output {
    char *next, *end;
};

const char *conversion_expansion(char conversion) {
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
                                         : calendar_text(expansions[i].locale_item);
    return NULL;
}

static const char *nth_name(int first_item, unsigned number, unsigned count) {
    return number < count ? calendar_text(first_item + number) : "?";
}

// NULL for a conversion that is not a name.
static const char *name_for(char conversion, const struct tm *time) {
    switch (conversion) {
    case 'a':
        return nth_name(DARWIN_ABDAY_1, time->tm_wday, 7);
    case 'A':
        return nth_name(DARWIN_DAY_1, time->tm_wday, 7);
    case 'b':
    case 'h':
        return nth_name(DARWIN_ABMON_1, time->tm_mon, 12);
    case 'B':
        return nth_name(DARWIN_MON_1, time->tm_mon, 12);
    case 'p':
        return calendar_text(time->tm_hour < 12 ? DARWIN_AM_STR : DARWIN_PM_STR);
    default:
        return NULL;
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
        else if ((text = name_for(*format, time)))
            put(out, text, strlen(text));
        else if ((text = conversion_expansion(*format)))
            put_time(out, text, time);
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
