// What all of mydyld-info shares.
#pragma once

#include "loader/context.h"
#include "loader/image.h"
#include "loader/support/report.h"

#define TOOL_NAME "mydyld-info"

enum status {
    STATUS_FINE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_MACOS_REFUSES = 3,
    STATUS_MYDYLD_LACKS = 4,
};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Ends the tool with the failure, which is running out of memory.
void must(bool succeeded);

#define APPEND(list, ...) \
    (must(LIST_RESERVE(list, (list)->count + 1)), (list)->items[(list)->count++] = (__VA_ARGS__))

// Each view writes about `context.program`, and is false if it met something malformed.
bool show_summary(void);
bool show_platform(void);
bool show_uuid(void);
bool show_load_commands(void);
bool show_segments(void);
bool show_dependents(void);
bool show_imports(void);
bool show_exports(void);
bool show_fixups(void);
bool show_initializers(void);
bool show_objc(void);

// The graph, in Graphviz's language.
void draw_dependents(void);

struct short_text {
    char text[40];
};
struct short_text version_text(uint32_t version);

// A segment's or a section's, which need not end in a NUL.
struct short_text name_text(const char name[static 16]);
