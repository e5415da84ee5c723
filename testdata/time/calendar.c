#include "check.h"

#include <limits.h>
#include <time.h>

static const time_t moment = 1720184645; // 2024-07-05 13:04:05 UTC

static const char *formatted(const char *format, const struct tm *time) {
    static char text[100];
    return strftime(text, sizeof text, format, time) ? text : "(nothing)";
}

static const char *reparsed(const char *text, const char *format) {
    struct tm time = {};
    const char *end = strptime(text, format, &time);
    return end && !*end ? formatted("%F %T %a %j", &time) : "(refused)";
}

static void zones() {
    struct tm time;
    setenv("TZ", "JST-9", 1);
    CHECK_EQUAL(localtime_r(&moment, &time)->tm_hour, 22);
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
    CHECK_STRING(formatted("%H %Z %z", localtime_r(&moment, &time)), "09 EDT -0400");
    CHECK(timezone == 18000 && daylight);
    CHECK_STRING(tzname[0], "EST");
    CHECK_EQUAL(mktime(&time), moment);
    CHECK_STRING(ctime(&moment), "Fri Jul  5 09:04:05 2024\n");
    CHECK_STRING(gmtime_r(&moment, &time)->tm_zone, "UTC");
    CHECK_EQUAL(timegm(&time), moment);
    CHECK(!gmtime(&(time_t){LONG_MAX}) && errno == EOVERFLOW);
}

static void formats() {
    struct tm time = *gmtime(&moment);
    CHECK_STRING(formatted("%+", &time), "Fri Jul  5 13:04:05 UTC 2024");
    CHECK_STRING(formatted("%v|%-d|%_m|%0e|%Ey|%r", &time), " 5-Jul-2024|5| 7|05|24|01:04:05 PM");
    CHECK_STRING(formatted("%A %B %x %G-W%V %P %% %", &time),
                 "Friday July 07/05/24 2024-W27 P % %");
    time.tm_year = 33 - 1900;
    CHECK_STRING(formatted("%F", &time), "0033-07-05");
    char small[5];
    CHECK(strftime(small, 5, "%Y", &time) == 4 && strftime(small, 4, "%Y", &time) == 0);
}

static void parsing() {
    CHECK_STRING(reparsed("5 july 24 1:04 pm", "%d %b %y %I:%M %p"), "2024-07-05 13:04:00 Fri 187");
    CHECK_STRING(reparsed("2024187", "%Y%j"), "2024-07-05 00:00:00 Fri 187");
    CHECK_STRING(reparsed("2024 26 Fri", "%Y %U %a"), "2024-07-05 00:00:00 Fri 187");
    CHECK_STRING(reparsed("2024 27 5", "%Y %W %u"), "2024-07-05 00:00:00 Fri 187");
    CHECK_STRING(reparsed("2024-13-01", "%F"), "(refused)");
    const char *local = "2024-07-05 09:04:05 Fri 187";
    CHECK_STRING(reparsed("1720184645", "%s"), local);
    CHECK_STRING(reparsed("2024-07-05 15:04:05 +0200", "%F %T %z"), local);
    CHECK_STRING(reparsed("Fri Jul  5 13:04:05 GMT 2024", "%+"), local);
    CHECK_STRING(reparsed("Fri Jul  5 09:04:05 EDT 2024", "%+"), local);
    CHECK_STRING(reparsed("XYZ", "%Z"), "(refused)");
}

int main() {
    zones();
    formats();
    parsing();
}
