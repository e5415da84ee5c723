// strptime: collects the fields that a text gives, then works out those that follow from them.
#include "system/core/translate.h"
#include "system/time/calendar.h"
#include "system/time/conversions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum field {
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    MONTH,
    YEAR,
    WEEKDAY,
    DAY_OF_YEAR,
    CENTURY,
    SHORT_YEAR,
    SUNDAY_WEEK,
    MONDAY_WEEK,
    AFTERNOON,
    ZONE_OFFSET,
    FIELD_COUNT
};

struct parse {
    const char *next;
    struct tm *time;
    struct locale *locale;
    int values[FIELD_COUNT];
    bool has[FIELD_COUNT];
};

static const struct number {
    char conversion, field, digits;
    short lowest, highest, origin;
} numbers[] = {
    {'S', SECOND, 2, 0, 60},       {'M', MINUTE, 2, 0, 59},      {'H', HOUR, 2, 0, 23},
    {'k', HOUR, 2, 0, 23},         {'I', HOUR, 2, 0, 12},        {'l', HOUR, 2, 0, 12},
    {'d', DAY, 2, 0, 31},          {'e', DAY, 2, 0, 31},         {'m', MONTH, 2, 1, 12, 1},
    {'Y', YEAR, 4, 0, 9999, 1900}, {'y', SHORT_YEAR, 2, 0, 99},  {'C', CENTURY, 2, 0, 99},
    {'w', WEEKDAY, 1, 0, 6},       {'u', WEEKDAY, 1, 1, 7},      {'j', DAY_OF_YEAR, 3, 1, 366, 1},
    {'U', SUNDAY_WEEK, 2, 0, 53},  {'W', MONDAY_WEEK, 2, 0, 53},
};

static bool set(struct parse *parse, enum field field, int value) {
    parse->values[field] = field == WEEKDAY ? value % 7 : value;
    return parse->has[field] = true;
}

static bool skip_spaces(struct parse *parse) {
    while (isspace((unsigned char)*parse->next))
        parse->next++;
    return true;
}

// -1 if there are none.
static int read_digits(struct parse *parse, int most) {
    int value = isdigit((unsigned char)*parse->next) ? 0 : -1;
    while (most-- && isdigit((unsigned char)*parse->next))
        value = value * 10 + *parse->next++ - '0';
    return value;
}

static bool read_number(struct parse *parse, const struct number *number) {
    skip_spaces(parse);
    int value = read_digits(parse, number->digits);
    return value >= number->lowest && value <= number->highest &&
           set(parse, number->field, value - number->origin);
}

// The locale's items from `first_item` on name the values in turn, over and over.
static bool read_name(struct parse *parse, enum field field, int first_item, int item_count,
                      int value_count) {
    for (int i = 0; i < item_count; i++) {
        const char *name = darwin_nl_langinfo_l(first_item + i, parse->locale);
        if (strncasecmp(parse->next, name, strlen(name)) == 0) {
            parse->next += strlen(name);
            return set(parse, field, i % value_count);
        }
    }
    return false;
}

static bool read_zone_offset(struct parse *parse) {
    char sign = *parse->next++;
    if (sign != '+' && sign != '-')
        return false;
    int hours = read_digits(parse, 2), minutes = read_digits(parse, 2);
    int seconds = hours * 3600 + (minutes < 0 ? 0 : minutes * 60);
    return hours >= 0 && minutes < 60 && set(parse, ZONE_OFFSET, sign == '-' ? -seconds : seconds);
}

static bool is_named(const char *name, const char *text, size_t length) {
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

// Only universal time and the local zone have names that Darwin knows.
static bool read_zone_name(struct parse *parse) {
    const char *name = parse->next;
    while (isupper((unsigned char)*parse->next))
        parse->next++;
    size_t length = parse->next - name;
    if (is_named("GMT", name, length) || is_named("UTC", name, length))
        return set(parse, ZONE_OFFSET, 0);
    tzset();
    for (int is_summer = 0; is_summer < 2; is_summer++) {
        if (is_named(tzname[is_summer], name, length)) {
            parse->time->tm_isdst = is_summer;
            return true;
        }
    }
    return length == 0;
}

static bool read_epoch_seconds(struct parse *parse) {
    char *end;
    time_t seconds = strtol(parse->next, &end, 10);
    if (end == parse->next || !darwin_localtime_r(&seconds, parse->time))
        return false;
    *parse = (struct parse){end, parse->time, parse->locale};
    return true;
}

static bool read_format(struct parse *parse, const char *format);

static bool read_conversion(struct parse *parse, char conversion) {
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i].conversion == conversion)
            return read_number(parse, &numbers[i]);
    const char *expansion = conversion_expansion(conversion, parse->locale);
    if (expansion)
        return read_format(parse, expansion);
    switch (conversion) {
    case 'a':
    case 'A':
        return read_name(parse, WEEKDAY, DARWIN_DAY_1, 2 * 7, 7);
    case 'b':
    case 'B':
    case 'h':
        return read_name(parse, MONTH, DARWIN_MON_1, 2 * 12, 12);
    case 'p':
        return read_name(parse, AFTERNOON, DARWIN_AM_STR, 2, 2);
    case 'n':
    case 't':
        return skip_spaces(parse);
    case 's':
        return read_epoch_seconds(parse);
    case 'z':
        return read_zone_offset(parse);
    case 'Z':
        return read_zone_name(parse);
    case '%':
        return *parse->next++ == '%';
    default:
        return false;
    }
}

static bool read_format(struct parse *parse, const char *format) {
    for (; *format; format++) {
        if (*format == '%') {
            format += 1 + strspn(format + 1, "EO");
            if (!read_conversion(parse, *format))
                return false;
        } else if (isspace((unsigned char)*format)) {
            skip_spaces(parse);
        } else if (*parse->next++ != *format) {
            return false;
        }
    }
    return true;
}

static void combine_year_and_hour(struct parse *parse) {
    const int *values = parse->values;
    if (parse->has[CENTURY])
        set(parse, YEAR, values[CENTURY] * 100 + values[SHORT_YEAR] - 1900);
    else if (parse->has[SHORT_YEAR])
        set(parse, YEAR, values[SHORT_YEAR] + (values[SHORT_YEAR] < 69 ? 100 : 0));
    int hour = parse->has[HOUR] ? values[HOUR] : parse->time->tm_hour;
    if (parse->has[AFTERNOON])
        set(parse, HOUR, hour % 12 + 12 * values[AFTERNOON]);
}

// Within a known year, from whichever fields give it.
static bool find_date(const struct parse *parse, struct tm *date) {
    const int *values = parse->values;
    *date = (struct tm){.tm_year = values[YEAR], .tm_mday = 1};
    if (parse->has[MONTH] && parse->has[DAY]) {
        date->tm_mon = values[MONTH];
        date->tm_mday = values[DAY];
    } else if (parse->has[DAY_OF_YEAR]) {
        date->tm_mday += values[DAY_OF_YEAR];
    } else if (parse->has[WEEKDAY] && (parse->has[SUNDAY_WEEK] || parse->has[MONDAY_WEEK])) {
        timegm(date);
        int first_weekday = parse->has[MONDAY_WEEK];
        int week = values[first_weekday ? MONDAY_WEEK : SUNDAY_WEEK];
        date->tm_mday += (7 + first_weekday - date->tm_wday) % 7 + 7 * (week - 1) +
                         (7 + values[WEEKDAY] - first_weekday) % 7;
    } else {
        return false;
    }
    timegm(date);
    return true;
}

static void store_fields(const struct parse *parse) {
    struct tm *time = parse->time, date;
    if (parse->has[YEAR] && find_date(parse, &date)) {
        time->tm_mday = date.tm_mday;
        time->tm_mon = date.tm_mon;
        time->tm_wday = date.tm_wday;
        time->tm_yday = date.tm_yday;
    }
    int *members[] = {&time->tm_sec, &time->tm_min,  &time->tm_hour, &time->tm_mday,
                      &time->tm_mon, &time->tm_year, &time->tm_wday, &time->tm_yday};
    for (size_t field = 0; field < COUNT_OF(members); field++)
        if (parse->has[field])
            *members[field] = parse->values[field];
}

// Darwin turns a time that names its zone into local time.
char *darwin_strptime_l(const char *text, const char *format, struct tm *result,
                        struct locale *locale) {
    struct parse parse = {text, result, locale};
    if (!read_format(&parse, format))
        return nullptr;
    combine_year_and_hour(&parse);
    store_fields(&parse);
    if (parse.has[ZONE_OFFSET]) {
        time_t seconds = timegm(result) - parse.values[ZONE_OFFSET];
        darwin_localtime_r(&seconds, result);
    }
    return (char *)parse.next;
}

char *darwin_strptime(const char *text, const char *format, struct tm *result) {
    return darwin_strptime_l(text, format, result, locale_current());
}
