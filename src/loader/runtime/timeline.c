#include "loader/runtime/timeline.h"

#include "loader/context.h"
#include "loader/support/json.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/timing.h"

#include <errno.h>
#include <unistd.h>

static void write_span(FILE *out, const char *category, const char *path, uint64_t start,
                       uint64_t duration) {
    char name[NAME_MAX + 32];
    snprintf(name, sizeof name, "%s %s", category, path_leaf(path));
    fputs("{\"name\":", out);
    json_write_string(out, name);
    fprintf(out, ",\"cat\":\"%s\",\"ph\":\"X\",\"pid\":%d,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f",
            category, getpid(), getpid(), (double)(start - timing.launch_start) / 1e3,
            (double)duration / 1e3);
    fputs(",\"args\":{\"path\":", out);
    json_write_string(out, path);
    fputs("}}", out);
}

void write_timeline(const char *path, uint64_t launch_duration) {
    static const char categories[PHASE_COUNT][12] = {"map", "bind", "objc", "initialize"};
    FILE *out = fopen(path, "we");
    if (out) {
        fputs("{\"traceEvents\":[\n", out);
        write_span(out, "launch", context.program->path, timing.launch_start, launch_duration);
        for (size_t i = 0; i < timing.spans.count; i++) {
            const struct span *span = &timing.spans.items[i];
            if (!span->path && span->phase != PHASE_OBJC)
                continue;
            fputs(",\n", out);
            write_span(out, categories[span->phase], span->path ? span->path : "set-up",
                       span->start, span->duration);
        }
        fputs("\n]}\n", out);
    }
    if (!out || fclose(out))
        complain("mydyld", path, strerror(errno));
}
