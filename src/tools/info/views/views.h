#pragma once

#include "tools/info/contents.h"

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

// The format, and how many fixups there are and how many pages they dirty.
void put_fixup_totals(const struct contents *contents);
