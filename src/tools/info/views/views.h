#pragma once

#include "tools/info/contents.h"

// Each view writes about `context.program`, and is false if it met something malformed.
bool show_summary();
bool show_platform();
bool show_uuid();
bool show_load_commands();
bool show_segments();
bool show_dependents();
bool show_imports();
bool show_exports();
bool show_fixups();
bool show_initializers();
bool show_objc();

// The graph, in Graphviz's language.
void draw_dependents();

// The format, and how many fixups there are and how many pages they dirty.
void put_fixup_totals(const struct contents *contents);
