// Error messages on standard error: err.h, perror and assert.
#include "mydyld/system.h"
#include "system/blocks/blocks.h"
#include "system/logging/warnings.h"
#include "system/stdio/stream.h"
#include "system/stdlib/abort.h"
#include "system/strings/strings.h"

#include <stdio.h>
#include <unistd.h>

static darwin_FILE *chosen_stream;
static void (*exit_function)(int status);
static struct block *exit_block;

void darwin_err_set_file(darwin_FILE *stream) { chosen_stream = stream; }

void darwin_err_set_exit(void (*function)(int)) {
    darwin__Block_release(exit_block);
    exit_block = nullptr;
    exit_function = function;
}

void darwin_err_set_exit_b(const struct block *block) {
    struct block *copy = darwin__Block_copy(block);
    darwin_err_set_exit(nullptr);
    exit_block = copy;
}

static darwin_FILE *report_stream() { return chosen_stream ? chosen_stream : darwin___stderrp; }

static void report(const char *reason, const char *format, darwin_va_list list) {
    darwin_FILE *stream = report_stream();
    int saved_errno = errno;
    LOCK_FOR_BLOCK(stream);
    stream_printf(stream, "%s: ", *loader_program()->vars.progname);
    if (format)
        darwin_vfprintf(stream, format, list);
    stream_printf(stream, "%s%s\n", format && reason ? ": " : "", reason ? reason : "");
    errno = saved_errno;
}

[[noreturn]] static void leave(int status) {
    if (exit_block)
        ((void (*)(struct block *, int))exit_block->invoke)(exit_block, status);
    else if (exit_function)
        exit_function(status);
    darwin_exit(status);
}

void darwin_vwarnc(int error, const char *format, darwin_va_list list) {
    report(darwin_strerror(error), format, list);
}
void darwin_vwarn(const char *format, darwin_va_list list) { darwin_vwarnc(errno, format, list); }
void darwin_vwarnx(const char *format, darwin_va_list list) { report(nullptr, format, list); }

void print_warning(const char *format, ...) {
    darwin_FILE *stream = report_stream();
    LOCK_FOR_BLOCK(stream);
    stream_printf(stream, "%s: ", *loader_program()->vars.progname);
    va_list arguments;
    va_start(arguments, format);
    stream_vprintf(stream, format, arguments);
    va_end(arguments);
    darwin_fputc('\n', stream);
}

void darwin_verrc(int status, int error, const char *format, darwin_va_list list) {
    darwin_vwarnc(error, format, list);
    leave(status);
}

void darwin_verr(int status, const char *format, darwin_va_list list) {
    darwin_verrc(status, errno, format, list);
}

void darwin_verrx(int status, const char *format, darwin_va_list list) {
    darwin_vwarnx(format, list);
    leave(status);
}

void darwin_perror(const char *prefix) {
    darwin_FILE *stream = darwin___stderrp;
    int saved_errno = errno;
    LOCK_FOR_BLOCK(stream);
    int orientation = stream->_extra->orientation;
    if (!prefix)
        prefix = "";
    stream_printf(stream, "%s%s%s\n", prefix, *prefix ? ": " : "", darwin_strerror(saved_errno));
    stream_flush(stream);
    stream->_extra->orientation = orientation;
    errno = saved_errno;
}

void darwin___assert_rtn(const char *function, const char *file, int line, const char *condition) {
    if (function)
        dprintf(STDERR_FILENO, "Assertion failed: (%s), function %s, file %s, line %d.\n",
                condition, function, file, line);
    else
        dprintf(STDERR_FILENO, "Assertion failed: (%s), file %s, line %d.\n", condition, file,
                line);
    darwin_abort();
}
