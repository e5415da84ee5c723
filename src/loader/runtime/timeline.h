#pragma once

#include <stdint.h>

// Writes the recorded spans in the trace-event format that Perfetto and chrome://tracing open.
void write_timeline(const char *path, uint64_t launch_duration);
