#pragma once

// As warnx, for the functions of ours that Darwin documents as printing a warning.
[[gnu::format(printf, 1, 2)]] void print_warning(const char *format, ...);
