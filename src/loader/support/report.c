#include "loader/support/report.h"

#include "mydyld/loader.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FAILURE_SIZE = 1 << 15, LINE_SIZE = 4096 };

uint32_t traced_topics;
const char *trace_file;
static char failure[FAILURE_SIZE];

#define FORMAT_INTO(buffer, size, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        vsnprintf(buffer, size, format, arguments); \
        va_end(arguments); \
    } while (0)

bool fail(const char *format, ...) {
    FORMAT_INTO(failure, sizeof failure, format);
    return false;
}

bool fail_append(const char *format, ...) {
    size_t used = strlen(failure);
    FORMAT_INTO(failure + used, sizeof failure - used, format);
    return false;
}

bool fail_prefix(const char *format, ...) {
    static char prefix[FAILURE_SIZE / 2];
    FORMAT_INTO(prefix, sizeof prefix, format);
    size_t length = strlen(prefix), kept = strnlen(failure, sizeof failure - length - 1);
    memmove(failure + length, failure, kept);
    memcpy(failure, prefix, length);
    failure[length + kept] = '\0';
    return false;
}

const char *failure_text() { return failure; }

// The raw calls keep a trace from being a cancellation point while a lock is held.
struct output {
    int fd;
    size_t used;
    char buffer[1024];
};

static void flush(struct output *out) {
    syscall(SYS_write, out->fd, out->buffer, out->used);
    out->used = 0;
}

// Paths and symbol names come from files, and must not be able to drive a terminal.
static bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7f; }

static void put(struct output *out, const char *text, bool one_line) {
    for (unsigned char byte; (byte = (unsigned char)*text); text++) {
        if (out->used + 8 > sizeof out->buffer)
            flush(out);
        if (!is_control(byte) || (byte == '\n' && !one_line))
            out->buffer[out->used++] = (char)byte;
        else
            out->used += (size_t)snprintf(out->buffer + out->used, 5, "\\x%02x", byte);
    }
}

static void write_line(int fd, bool prefixed, const char *text) {
    struct output out;
    out.fd = fd;
    out.used = prefixed ? (size_t)sprintf(out.buffer, "dyld[%d]: ", getpid()) : 0;
    put(&out, text, false);
    put(&out, "\n", false);
    flush(&out);
}

static void write_complaint(const char *program, const char *file, const char *cause,
                            bool one_line) {
    struct output out = {.fd = STDERR_FILENO};
    const char *parts[] = {program, ": ", file, ": "};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        put(&out, parts[i], true);
    put(&out, cause, one_line);
    put(&out, "\n", false);
    flush(&out);
}

void complain(const char *program, const char *file, const char *cause) {
    write_complaint(program, file, cause, true);
}

void complain_at_length(const char *program, const char *file, const char *cause) {
    write_complaint(program, file, cause, false);
}

void print_text(FILE *out, const char *text) {
    for (unsigned char byte; (byte = (unsigned char)*text); text++) {
        if (is_control(byte))
            fprintf(out, "\\x%02x", byte);
        else
            putc_unlocked(byte, out);
    }
}

// The file is opened for each line, so that no descriptor stays taken from the program.
static void write_trace(bool prefixed, const char *text) {
    int saved_errno = errno, flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    int fd = trace_file ? (int)syscall(SYS_openat, AT_FDCWD, trace_file, flags, 0644) : -1;
    write_line(fd < 0 ? STDERR_FILENO : fd, prefixed, text);
    if (fd >= 0)
        syscall(SYS_close, fd);
    errno = saved_errno;
}

void log_line(const char *format, ...) {
    char line[LINE_SIZE];
    FORMAT_INTO(line, sizeof line, format);
    write_trace(true, line);
}

void log_plain(const char *format, ...) {
    char line[LINE_SIZE];
    FORMAT_INTO(line, sizeof line, format);
    write_trace(false, line);
}

// The buffer is static because this may run on a small signal stack.
void loader_vhalt(const char *format, va_list arguments) {
    static char message[FAILURE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    write_line(STDERR_FILENO, true, message);
    signal(SIGABRT, SIG_DFL);
    abort();
}

void halt(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    loader_vhalt(format, arguments);
}
