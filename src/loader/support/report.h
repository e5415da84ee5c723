// All that the loader says: failures, which launch prints and dlerror returns, and traces.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(n) [[gnu::cold, gnu::format(printf, n, (n) + 1)]]

// The failure of the operation under way. The state lock guards it. Each returns false.
PRINTF_LIKE(1) bool fail(const char *format, ...);
PRINTF_LIKE(1) bool fail_prefix(const char *format, ...);
PRINTF_LIKE(1) bool fail_append(const char *format, ...);
const char *failure_text();

PRINTF_LIKE(1) [[noreturn]] void halt(const char *format, ...);

// One line on stderr, "PROGRAM: FILE: CAUSE", for a file that cannot be used at all.
void complain(const char *program, const char *file, const char *cause);

// The same, for a cause that may run to several lines.
void complain_at_length(const char *program, const char *file, const char *cause);

// Writes a path or a name so that it stays on its line and cannot drive a terminal.
void print_text(FILE *out, const char *text);

enum trace_topic {
    TRACE_APIS,
    TRACE_BINDINGS,
    TRACE_ENV,
    TRACE_INITIALIZERS,
    TRACE_INTERPOSING,
    TRACE_LIBRARIES,
    TRACE_LIBRARIES_POST_LAUNCH,
    TRACE_LOADERS,
    TRACE_NOTIFICATIONS,
    TRACE_OPTS,
    TRACE_REBASINGS,
    TRACE_RPATHS,
    TRACE_SEARCHING,
    TRACE_SEGMENTS,
    TRACE_STATISTICS,
    TRACE_STATISTICS_DETAILS,
    TRACE_WARNINGS,
    TRACE_WEAK_BINDINGS,
    TRACE_TOPIC_COUNT
};

extern uint32_t traced_topics;
extern const char *trace_file; // null for stderr

static inline bool tracing(enum trace_topic topic) {
    return __builtin_expect(traced_topics >> topic & 1, 0);
}

// Each writes one line: the first after "dyld[PID]: ", the second as it is, in dyld2's way.
PRINTF_LIKE(1) void log_line(const char *format, ...);
PRINTF_LIKE(1) void log_plain(const char *format, ...);

#define TRACE(topic, ...) (tracing(topic) ? log_line(__VA_ARGS__) : (void)0)
#define TRACE_PLAIN(topic, ...) (tracing(topic) ? log_plain(__VA_ARGS__) : (void)0)
