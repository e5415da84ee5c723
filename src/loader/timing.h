// Where launch time goes, for DYLD_PRINT_STATISTICS and MYDYLD_TRACE. When neither is set, a span
// costs two untaken branches.
#pragma once

#include "loader/image.h"

enum phase { PHASE_MAP, PHASE_BIND, PHASE_OBJC, PHASE_INITIALIZE, PHASE_COUNT };

struct span {
    enum phase phase;
    char *path;               // of the image, or null
    uint64_t start, duration; // nanoseconds
    bool nested;              // within an initializer's span
};

struct timing {
    bool enabled;
    uint64_t launch_start;
    unsigned depth;
    LIST(struct span) spans;
};

extern struct timing timing;

uint64_t nanoseconds_now();
void record_span(enum phase phase, uint64_t start, const struct image *image);

static inline uint64_t span_start() {
    if (!timing.enabled)
        return 0;
    timing.depth++;
    return nanoseconds_now();
}

static inline void span_end(enum phase phase, uint64_t start, const struct image *image) {
    if (start)
        record_span(phase, start, image);
}
