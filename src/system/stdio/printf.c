// The printf family: a sink for each kind of destination.
#include "system/files/files.h"
#include "system/stdio/format.h"
#include "system/stdio/stream.h"
#include "system/strings/strings.h"

#include <limits.h>

// Output reaches the stream in large pieces, so an unbuffered one gets a message in one write.
struct stream_sink {
    struct format_sink sink;
    darwin_FILE *stream;
    char buffer[DARWIN_BUFSIZ];
};

static bool drain_to_stream(struct format_sink *sink) {
    struct stream_sink *self = (struct stream_sink *)sink;
    size_t size = sink->next - self->buffer;
    bool is_written = stream_write(self->stream, self->buffer, size) == size;
    sink->next = self->buffer;
    sink->room = is_written ? sizeof self->buffer : 0;
    return is_written;
}

int darwin_vfprintf_l(darwin_FILE *stream, struct locale *locale, const char *format,
                      darwin_va_list list) {
    struct stream_sink self;
    self.sink = (struct format_sink){self.buffer, sizeof self.buffer, drain_to_stream};
    self.stream = stream;
    LOCK_FOR_BLOCK(stream);
    int length = format_to_sink(&self.sink, &(struct format_options){locale}, format, list);
    if (length < 0)
        stream->_flags |= DARWIN___SERR;
    return drain_to_stream(&self.sink) ? length : -1;
}

int darwin_vprintf_l(struct locale *locale, const char *format, darwin_va_list list) {
    return darwin_vfprintf_l(darwin___stdoutp, locale, format, list);
}

int darwin_vsnprintf_l(char *out, size_t size, struct locale *locale, const char *format,
                       darwin_va_list list) {
    struct format_sink sink = {out, size ? size - 1 : 0};
    int length = format_to_sink(&sink, &(struct format_options){locale}, format, list);
    if (size)
        *sink.next = '\0';
    return length;
}

int darwin_vsprintf_l(char *out, struct locale *locale, const char *format, darwin_va_list list) {
    return darwin_vsnprintf_l(out, INT_MAX, locale, format, list);
}

int darwin_vasprintf_l(char **out, struct locale *locale, const char *format, darwin_va_list list) {
    return format_to_string(out, &(struct format_options){locale}, format, list);
}

static int write_to_descriptor(void *descriptor, const char *bytes, int size) {
    return darwin_write(*(int *)descriptor, bytes, size);
}

// The stream is in no list and has no memory from malloc, since signal handlers call this.
int darwin_vdprintf_l(int descriptor, struct locale *locale, const char *format,
                      darwin_va_list list) {
    struct stream_extra extra = {.orientation = -1};
    darwin_FILE stream = {
        ._p = stream._nbuf,
        ._bf = {stream._nbuf, sizeof stream._nbuf},
        ._flags = DARWIN___SWR | DARWIN___SNBF,
        ._cookie = &descriptor,
        ._write = write_to_descriptor,
        ._extra = &extra,
    };
    return darwin_vfprintf_l(&stream, locale, format, list);
}

int darwin_vfprintf(darwin_FILE *stream, const char *format, darwin_va_list list) {
    return darwin_vfprintf_l(stream, locale_current(), format, list);
}

int darwin_vprintf(const char *format, darwin_va_list list) {
    return darwin_vprintf_l(locale_current(), format, list);
}

int darwin_vsnprintf(char *out, size_t size, const char *format, darwin_va_list list) {
    return darwin_vsnprintf_l(out, size, locale_current(), format, list);
}

int darwin_vsprintf(char *out, const char *format, darwin_va_list list) {
    return darwin_vsprintf_l(out, locale_current(), format, list);
}

int darwin_vasprintf(char **out, const char *format, darwin_va_list list) {
    return darwin_vasprintf_l(out, locale_current(), format, list);
}

int darwin_vdprintf(int descriptor, const char *format, darwin_va_list list) {
    return darwin_vdprintf_l(descriptor, locale_current(), format, list);
}

int darwin___vsnprintf_chk(char *out, size_t size, [[maybe_unused]] int level, size_t object_size,
                           const char *format, darwin_va_list list) {
    if (size > object_size)
        darwin___chk_fail_overflow();
    return darwin_vsnprintf(out, size, format, list);
}

int darwin___vsprintf_chk(char *out, [[maybe_unused]] int level, size_t object_size,
                          const char *format, darwin_va_list list) {
    int length = darwin_vsnprintf(out, object_size, format, list);
    if (length >= 0 && (size_t)length >= object_size)
        darwin___chk_fail_overflow();
    return length;
}
