#pragma once

// As warnx, for the functions of ours that Darwin documents as printing a warning.
void print_warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
