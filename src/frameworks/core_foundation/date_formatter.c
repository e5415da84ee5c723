// Writes dates as American English does, by the patterns of Unicode Technical Standard 35.
#include "frameworks/core_foundation/locale.h"
#include "frameworks/core_foundation/string.h"
#include "frameworks/core_foundation/time.h"
#include "system/core/errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NO_STYLE, SHORT_STYLE, MEDIUM_STYLE, LONG_STYLE, FULL_STYLE };

struct cf_date_formatter {
    struct cf_object object;
    struct cf_string *pattern;
    struct cf_time_zone *zone;
};

const struct cf_string *darwin_kCFDateFormatterTimeZone;

static bool is_american(const struct cf_locale *locale) {
    struct cf_string *america CF_SCOPED = cf_string_from_utf8("US");
    return !locale || (cf_locale_speaks(locale, "en") &&
                       (!locale->country || darwin_CFEqual(locale->country, america)));
}

struct cf_date_formatter *darwin_CFDateFormatterCreate(const void *allocator,
                                                       const struct cf_locale *locale,
                                                       size_t date_style, size_t time_style) {
    static const char dates[][16] = {"", "M/d/yy", "MMM d, y", "MMMM d, y", "EEEE, MMMM d, y"};
    static const char times[][20] = {"", "h:mm\u202fa", "h:mm:ss\u202fa", "h:mm:ss\u202fa z",
                                     "h:mm:ss\u202fa z"};
    if (!is_american(locale) || date_style > FULL_STYLE || time_style > FULL_STYLE)
        stop_program("CFDateFormatterCreate: only the styles of en_US are implemented");
    const char *joint = date_style == SHORT_STYLE ? ", " : " 'at' ";
    struct cf_date_formatter *formatter = cf_create(CF_DATE_FORMATTER, sizeof *formatter);
    formatter->pattern = darwin_CFStringCreateMutable(allocator, 0);
    cf_string_printf(formatter->pattern, "%s%s%s", dates[date_style],
                     date_style && time_style ? joint : "", times[time_style]);
    formatter->zone = darwin_CFTimeZoneCopySystem();
    return formatter;
}

void darwin_CFDateFormatterSetFormat(struct cf_date_formatter *formatter,
                                     const struct cf_string *pattern) {
    darwin_CFStringReplaceAll(formatter->pattern, pattern);
}

void darwin_CFDateFormatterSetProperty(struct cf_date_formatter *formatter,
                                       const struct cf_string *key, const void *value) {
    if (!darwin_CFEqual(key, darwin_kCFDateFormatterTimeZone))
        stop_program("CFDateFormatterSetProperty: %s is not implemented", cf_string_to_utf8(key));
    struct cf_time_zone *old CF_SCOPED = formatter->zone;
    formatter->zone = value ? darwin_CFRetain(value) : darwin_CFTimeZoneCopySystem();
}

// The strftime conversion for a field that is written as text, or null.
static const char *conversion_for(uint32_t letter, int width) {
    switch (letter) {
    case 'M':
        return width < 3 ? nullptr : width == 3 ? "%b" : "%B";
    case 'E':
        return width <= 3 ? "%a" : "%A";
    case 'y':
        return width == 2 ? "%y" : nullptr;
    case 'a':
        return "%p";
    case 'Z':
        return width <= 3 ? "%z" : nullptr;
    default:
        return nullptr;
    }
}

static void append_field(struct cf_string *text, const struct cf_date_formatter *formatter,
                         double time, uint32_t letter, int width) {
    // Times are rounded to the millisecond, and further digits of a fraction are zeros.
    double milliseconds = round(time * 1000), seconds = floor(milliseconds / 1000);
    struct tm parts = cf_break_down(formatter->zone, seconds);
    static const char letters[] = "yMdDHhmsS";
    const long numbers[] = {parts.tm_year + 1900L,
                            parts.tm_mon + 1,
                            parts.tm_mday,
                            parts.tm_yday + 1,
                            parts.tm_hour,
                            (parts.tm_hour + 11) % 12 + 1,
                            parts.tm_min,
                            parts.tm_sec,
                            (milliseconds - seconds * 1000) * pow(10, fmin(width, 9)) / 1000};
    char word[16];
    if (width > 4 && strchr("MEa", letter)) {
        stop_program("CFDateFormatter: the narrow forms of %c are not implemented", letter);
    } else if (conversion_for(letter, width)) {
        strftime(word, sizeof word, conversion_for(letter, width), &parts);
        cf_string_printf(text, "%s", word);
    } else if (strchr(letters, letter)) {
        cf_string_printf(text, "%0*ld", width, numbers[strchr(letters, letter) - letters]);
    } else if (letter == 'z') {
        struct cf_string *name CF_SCOPED = darwin_CFTimeZoneCopyAbbreviation(formatter->zone, time);
        darwin_CFStringAppend(text, name);
    } else {
        stop_program("CFDateFormatter: the pattern letter %c is not implemented", letter);
    }
}

struct cf_string *darwin_CFDateFormatterCreateStringWithAbsoluteTime(
    const void *allocator, const struct cf_date_formatter *formatter, double time) {
    const struct cf_string *pattern = formatter->pattern;
    struct cf_string *text = darwin_CFStringCreateMutable(allocator, 0);
    bool is_quoted = false;
    for (long at = 0, run; at < pattern->length; at += run) {
        uint16_t unit = cf_unit_at(pattern, at);
        for (run = 1; at + run < pattern->length && cf_unit_at(pattern, at + run) == unit;)
            run++;
        if (!is_quoted && (unit | 0x20U) - 'a' < 26) {
            append_field(text, formatter, time, unit, run);
            continue;
        }
        // Two quotes stand for one.
        is_quoted ^= unit == '\'' && run % 2;
        for (long copies = unit == '\'' ? run / 2 : run; copies--;)
            cf_append_character(text, unit);
    }
    return cf_string_freeze(text);
}

struct cf_string *darwin_CFDateFormatterCreateStringWithDate(
    const void *allocator, const struct cf_date_formatter *formatter, const struct cf_date *date) {
    return darwin_CFDateFormatterCreateStringWithAbsoluteTime(allocator, formatter, date->time);
}

static void finalize(void *object) {
    struct cf_date_formatter *formatter = object;
    darwin_CFRelease(formatter->pattern);
    darwin_CFRelease(formatter->zone);
}

void cf_date_formatters_start() {
    cf_operations[CF_DATE_FORMATTER] = (struct cf_operations){"CFDateFormatter", finalize};
    darwin_kCFDateFormatterTimeZone = cf_permanent_string("kCFDateFormatterTimeZoneKey");
}
