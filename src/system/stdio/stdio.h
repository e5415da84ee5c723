// The stream functions that other parts of libSystem call.
#pragma once

#include "arch/arch.h"
#include "system/stdio/abi.h"

#include <stddef.h>

typedef struct darwin_FILE darwin_FILE;

extern darwin_FILE *darwin___stdinp, *darwin___stdoutp, *darwin___stderrp;

darwin_FILE *darwin_fopen(const char *path, const char *mode);
darwin_FILE *darwin_fdopen(int descriptor, const char *mode);
int darwin_fclose(darwin_FILE *stream);
int darwin_fflush(darwin_FILE *stream);
void darwin_flockfile(darwin_FILE *stream);
void darwin_funlockfile(darwin_FILE *stream);

int darwin_fgetc(darwin_FILE *stream);
char *darwin_fgets(char *line, int size, darwin_FILE *stream);
char *darwin_fgetln(darwin_FILE *stream, size_t *length);
int darwin_fputc(int byte, darwin_FILE *stream);
int darwin_fputs(const char *text, darwin_FILE *stream);
size_t darwin_fwrite(const void *items, size_t size, size_t count, darwin_FILE *stream);
int darwin_vfprintf(darwin_FILE *stream, const char *format, darwin_va_list list);
int darwin_vsnprintf(char *out, size_t size, const char *format, darwin_va_list list);
int darwin_vasprintf(char **out, const char *format, darwin_va_list list);

// For exit and abort: another thread may be blocked for ever reading a stream.
void stdio_flush_without_locks();

// These print to a program's stream with the host's conversions, for messages of our own.
[[gnu::format(printf, 2, 3)]] int stream_printf(darwin_FILE *stream, const char *format, ...);
[[gnu::format(printf, 2, 0)]] int stream_vprintf(darwin_FILE *stream, const char *format,
                                                 va_list arguments);
