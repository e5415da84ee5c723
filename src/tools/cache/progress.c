#include "tools/cache/progress.h"

#include "loader/timing.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

enum { NANOSECONDS_BETWEEN_UPDATES = 100000000, LONGEST_NAME = 48 };

static uint64_t last_update;
static bool shown;

void show_progress(size_t done, size_t total, const char *what) {
    uint64_t now = nanoseconds_now();
    if (!last_update)
        last_update = now;
    if (now - last_update < NANOSECONDS_BETWEEN_UPDATES || !isatty(STDERR_FILENO))
        return;
    last_update = now;
    shown = true;
    fprintf(stderr, "\r\033[K[%zu/%zu] ", done, total);
    for (int i = 0; what[i] && i < LONGEST_NAME; i++)
        putc(iscntrl((unsigned char)what[i]) ? '?' : what[i], stderr);
}

void clear_progress() {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
