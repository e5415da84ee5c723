// One line on a terminal's stderr, once a build has taken long enough to need it.
#pragma once

#include <stddef.h>

void show_progress(size_t done, size_t total, const char *what);
void clear_progress();
