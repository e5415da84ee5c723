// Dates and time zones. A zone is the system's, or a fixed offset from GMT.
#include "frameworks/core_foundation/time.h"

#include "frameworks/core_foundation/string.h"
#include "system/time/calendar.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct cf_time_zone {
    struct cf_object object;
    struct cf_string *name;
    bool is_system;
    long offset;
};

const double darwin_kCFAbsoluteTimeIntervalSince1970 = 978307200;
const double darwin_kCFAbsoluteTimeIntervalSince1904 = 3061152000;

double darwin_CFAbsoluteTimeGetCurrent() {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (now.tv_sec - darwin_kCFAbsoluteTimeIntervalSince1970) + now.tv_nsec / 1e9;
}

struct cf_date *darwin_CFDateCreate([[maybe_unused]] const void *allocator, double time) {
    struct cf_date *date = cf_create(CF_DATE, sizeof *date);
    date->time = time;
    return date;
}

size_t darwin_CFDateGetTypeID() { return CF_DATE; }
double darwin_CFDateGetAbsoluteTime(const struct cf_date *date) { return date->time; }

double darwin_CFDateGetTimeIntervalSinceDate(const struct cf_date *date,
                                             const struct cf_date *from) {
    return date->time - from->time;
}

long darwin_CFDateCompare(const struct cf_date *one, const struct cf_date *other) {
    return COMPARE(one->time, other->time);
}

static bool dates_equal(const void *one, const void *other) {
    return !darwin_CFDateCompare(one, other);
}

static size_t hash_date(const void *date) { return llround(darwin_CFDateGetAbsoluteTime(date)); }

static void describe_date(const void *date, struct cf_string *onto) {
    struct tm parts = cf_break_down(&(struct cf_time_zone){}, darwin_CFDateGetAbsoluteTime(date));
    char text[64];
    strftime(text, sizeof text, "%F %T +0000", &parts);
    cf_string_printf(onto, "%s", text);
}

struct tm cf_break_down(const struct cf_time_zone *zone, double time) {
    time_t seconds = llround(floor(time + darwin_kCFAbsoluteTimeIntervalSince1970)) + zone->offset;
    struct tm parts = {};
    (zone->is_system ? darwin_localtime_r : darwin_gmtime_r)(&seconds, &parts);
    parts.tm_gmtoff += zone->offset;
    return parts;
}

// From TZ, or from where /etc/localtime leads.
static struct cf_string *system_zone_name() {
    char target[PATH_MAX] = "";
    const char *name = getenv("TZ");
    if (name && *name == ':')
        name++;
    if ((!name || *name == '/') &&
        readlink(name ? name : "/etc/localtime", target, sizeof target - 1) > 0)
        name = target;
    const char *within = name ? strstr(name, "zoneinfo/") : nullptr;
    if (within)
        name = within + strlen("zoneinfo/");
    struct cf_string *string = name && *name && *name != '/' ? cf_string_from_utf8(name) : nullptr;
    return string ? string : cf_string_from_utf8("GMT");
}

struct cf_time_zone *darwin_CFTimeZoneCopySystem() {
    struct cf_time_zone *zone = cf_create(CF_TIME_ZONE, sizeof *zone);
    zone->name = system_zone_name();
    zone->is_system = true;
    return zone;
}

void darwin_CFTimeZoneResetSystem() { tzset(); }

struct cf_time_zone *darwin_CFTimeZoneCreateWithTimeIntervalFromGMT(const void *allocator,
                                                                    double interval) {
    enum { LARGEST_OFFSET = 18 * 3600 };
    if (!(fabs(interval) <= LARGEST_OFFSET))
        return nullptr;
    struct cf_time_zone *zone = cf_create(CF_TIME_ZONE, sizeof *zone);
    long minutes = lround(interval / 60);
    zone->offset = 60 * minutes;
    zone->name = darwin_CFStringCreateMutable(allocator, 0);
    cf_string_printf(zone->name, "GMT");
    if (minutes)
        cf_string_printf(zone->name, "%c%02ld%02ld", minutes < 0 ? '-' : '+', labs(minutes) / 60,
                         labs(minutes) % 60);
    cf_string_freeze(zone->name);
    return zone;
}

size_t darwin_CFTimeZoneGetTypeID() { return CF_TIME_ZONE; }
struct cf_string *darwin_CFTimeZoneGetName(const struct cf_time_zone *zone) { return zone->name; }

double darwin_CFTimeZoneGetSecondsFromGMT(const struct cf_time_zone *zone, double time) {
    return cf_break_down(zone, time).tm_gmtoff;
}

int darwin_CFTimeZoneIsDaylightSavingTime(const struct cf_time_zone *zone, double time) {
    return cf_break_down(zone, time).tm_isdst > 0;
}

struct cf_string *darwin_CFTimeZoneCopyAbbreviation(const struct cf_time_zone *zone, double time) {
    const char *abbreviation = zone->is_system ? cf_break_down(zone, time).tm_zone : nullptr;
    return abbreviation ? cf_string_from_utf8(abbreviation) : darwin_CFRetain(zone->name);
}

static void finalize_zone(void *zone) { darwin_CFRelease(darwin_CFTimeZoneGetName(zone)); }

static bool zones_equal(const void *one, const void *other) {
    return darwin_CFEqual(darwin_CFTimeZoneGetName(one), darwin_CFTimeZoneGetName(other));
}

void cf_times_start() {
    cf_operations[CF_DATE] =
        (struct cf_operations){"CFDate", nullptr, dates_equal, hash_date, describe_date};
    cf_operations[CF_TIME_ZONE] = (struct cf_operations){"CFTimeZone", finalize_zone, zones_equal};
}
