#pragma once

// Flushes standard output. Returns `status`, or complains and returns 1 if any output was lost.
int finish_output(const char *tool, int status);

// Answers --help or --version.
[[noreturn]] void print_and_exit(const char *tool, const char *text);
