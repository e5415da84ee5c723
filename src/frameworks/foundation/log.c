// NSLog.
#include "frameworks/foundation/foundation.h"
#include "mydyld/loader.h"
#include "objc/objects/object.h"
#include "system/threads/threads.h"
#include "system/time/calendar.h"
#include "system/time/nanoseconds.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void foundation_log(const char *text) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char stamp[32], *line;
    strftime(stamp, sizeof stamp, "%F %T", darwin_localtime_r(&now.tv_sec, &(struct tm){}));
    uint64_t thread;
    darwin_pthread_threadid_np(nullptr, &thread);
    bool has_newline = *text && text[strlen(text) - 1] == '\n';
    int length = asprintf(
        &line, "%s.%03ld %s[%d:%" PRIu64 "] %s%s", stamp, now.tv_nsec / NANOSECONDS_PER_MILLISECOND,
        *loader_program()->vars.progname, getpid(), thread, text, has_newline ? "" : "\n");
    if (length < 0)
        return;
    // One write, so that the lines of several threads do not mix.
    for (ssize_t done = 0, written = 1; done < length && written > 0; done += written)
        written = TEMP_FAILURE_RETRY(write(STDERR_FILENO, line + done, length - done));
    free(line);
}

void darwin_NSLogv(const struct cf_string *format, darwin_va_list list) {
    if (!format)
        return;
    int saved_errno = errno;
    void *pool = darwin_objc_autoreleasePoolPush();
    char *text = cf_string_to_utf8((struct cf_string *)formatted_string(format, list));
    foundation_log(text);
    free(text);
    darwin_objc_autoreleasePoolPop(pool);
    errno = saved_errno;
}
