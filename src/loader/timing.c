#include "loader/timing.h"

#include <time.h>

struct timing timing;

uint64_t nanoseconds_now() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void record_span(enum phase phase, uint64_t start, const struct image *image) {
    struct span span = {phase, nullptr, start, nanoseconds_now() - start, --timing.depth > 0};
    span.path = image ? loader_copy_string(image->path) : nullptr;
    if (!LIST_PUSH(&timing.spans, span))
        loader_free(span.path);
}
