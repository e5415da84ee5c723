#include "system/time/calendar.h"

#include "system/core/errors.h"
#include "system/time/nanoseconds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ASCTIME_SIZE = 26, LONG_ASCTIME_SIZE = 72 };

static const char utc[] = "UTC";

// Darwin's localtime_r notices a new TZ, and the host's does not. Without a TZ, the host's tzset
// costs a system call, so it runs only when the variable has just gone.
static void follow_time_zone() {
    static _Atomic int was_set;
    int is_set = getenv("TZ") != nullptr;
    if (is_set || was_set)
        tzset();
    if (was_set != is_set)
        was_set = is_set;
}

// Looking for a zone's file leaves errno set even when all is well.
struct tm *darwin_localtime_r(const time_t *time, struct tm *result) {
    int saved_errno = errno;
    follow_time_zone();
    result = localtime_r(time, result);
    errno = result ? saved_errno : DARWIN_EOVERFLOW;
    return result;
}

struct tm *darwin_gmtime_r(const time_t *time, struct tm *result) {
    if (!darwin_pointer_result(gmtime_r(time, result)))
        return nullptr;
    result->tm_zone = utc;
    return result;
}

// On Darwin each thread has its own result, and each function too.
struct tm *darwin_localtime(const time_t *time) {
    static thread_local struct tm result;
    return darwin_localtime_r(time, &result);
}

struct tm *darwin_gmtime(const time_t *time) {
    static thread_local struct tm result;
    return darwin_gmtime_r(time, &result);
}

static time_t to_seconds(time_t (*convert)(struct tm *), struct tm *time) {
    int saved_errno = errno;
    errno = 0;
    time_t seconds = convert(time);
    errno = seconds == -1 && errno == EOVERFLOW ? DARWIN_EOVERFLOW : saved_errno;
    return seconds;
}

time_t darwin_mktime(struct tm *local) { return to_seconds(mktime, local); }

time_t darwin_timelocal(struct tm *local) {
    local->tm_isdst = -1;
    return darwin_mktime(local);
}

time_t darwin_timegm(struct tm *time) {
    time_t seconds = to_seconds(timegm, time);
    time->tm_zone = utc;
    return seconds;
}

// Darwin's zones count no leap seconds, so its time is POSIX's.
time_t darwin_time2posix(time_t time) { return time; }

static char *format_asctime(const struct tm *time, char *buffer, size_t size) {
    static const char days[][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    long year = time->tm_year + 1900L;
    int length = snprintf(buffer, size, "%s %s%3d %.2d:%.2d:%.2d%s%04ld\n",
                          (unsigned)time->tm_wday < 7 ? days[time->tm_wday] : "???",
                          (unsigned)time->tm_mon < 12 ? months[time->tm_mon] : "???", time->tm_mday,
                          time->tm_hour, time->tm_min, time->tm_sec,
                          year > 9999 || year < -999 ? "     " : " ", year);
    if ((size_t)length < size)
        return buffer;
    errno = DARWIN_EOVERFLOW;
    return nullptr;
}

char *darwin_asctime_r(const struct tm *time, char *buffer) {
    return format_asctime(time, buffer, ASCTIME_SIZE);
}

char *darwin_asctime(const struct tm *time) {
    static char buffer[LONG_ASCTIME_SIZE];
    return format_asctime(time, buffer, sizeof buffer);
}

char *darwin_ctime_r(const time_t *time, char *buffer) {
    struct tm local;
    return darwin_localtime_r(time, &local) ? darwin_asctime_r(&local, buffer) : nullptr;
}

char *darwin_ctime(const time_t *time) {
    const struct tm *local = darwin_localtime(time);
    return local ? darwin_asctime(local) : nullptr;
}

struct darwin_timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};

int darwin_ftime(struct darwin_timeb *result) {
    struct timespec now;
    struct tm local;
    clock_gettime(CLOCK_REALTIME, &now);
    if (!darwin_localtime_r(&now.tv_sec, &local))
        return -1;
    *result = (struct darwin_timeb){now.tv_sec, now.tv_nsec / NANOSECONDS_PER_MILLISECOND,
                                    timezone / 60, local.tm_isdst};
    return 0;
}
