// os_log and os_signpost. The compiler packs a call's arguments into a buffer: a summary byte, a
// count, and for each a descriptor byte, a size and the value (clang's AST/OSLog.h).
#include "system/core/translate.h"
#include "system/dispatch/object.h"
#include "system/logging/abi.h"
#include "system/logging/system_log.h"
#include "system/stdio/conversion.h"
#include "system/strings/strings.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { TYPE_DEFAULT = 0, TYPE_INFO = 1, TYPE_DEBUG = 2, TYPE_ERROR = 0x10, TYPE_FAULT = 0x11 };
enum { ITEM_PRIVATE = 1, ITEM_PUBLIC = 2, ITEM_KIND_SHIFT = 4, BUFFER_HEADER_SIZE = 2 };
enum item_kind {
    ITEM_SCALAR,
    ITEM_COUNT,
    ITEM_STRING,
    ITEM_POINTER,
    ITEM_OBJECT,
    ITEM_WIDE_STRING,
    ITEM_ERRNO,
    ITEM_MASK
};
enum { MESSAGE_SIZE = 1024 }; // where macOS cuts a message too

// As on macOS, there is one for each subsystem and category, and it lives for ever.
struct os_log {
    struct object object;
    struct os_log *next;
    char *label;
};

struct os_log darwin__os_log_default = {GLOBAL_OBJECT}, darwin__os_log_disabled = {GLOBAL_OBJECT};

struct os_log *darwin_os_log_create(const char *subsystem, const char *category) {
    static struct os_log *_Atomic logs;
    char *label;
    if (asprintf(&label, "[%s:%s] ", subsystem, category) < 0)
        return &darwin__os_log_default;
    struct os_log *log = logs;
    while (log && strcmp(log->label, label) != 0)
        log = log->next;
    if (log || !(log = malloc(sizeof *log))) {
        free(label);
        return log ? log : &darwin__os_log_default;
    }
    *log = (struct os_log){GLOBAL_OBJECT, .label = label};
    while (!atomic_compare_exchange_weak(&logs, &log->next, log))
        continue;
    return log;
}

int darwin_os_log_is_enabled(const struct os_log *log) {
    return log && log != &darwin__os_log_disabled;
}

int darwin_os_log_type_enabled(const struct os_log *log, uint8_t type) {
    return darwin_os_log_is_enabled(log) && (type != TYPE_DEBUG || system_log_is_on_stderr());
}

int darwin_os_log_is_debug_enabled(const struct os_log *log) {
    return darwin_os_log_type_enabled(log, TYPE_DEBUG);
}

struct items {
    const uint8_t *next, *end;
    int saved_errno;
};

struct item {
    enum item_kind kind;
    unsigned privacy;
    union argument value;
};

static bool take_item(struct items *items, struct item *out) {
    do {
        const uint8_t *header = items->next;
        if (items->end - header < 2 || items->end - header < 2 + header[1])
            return false;
        *out =
            (struct item){header[0] >> ITEM_KIND_SHIFT, header[0] & (ITEM_PRIVATE | ITEM_PUBLIC)};
        memcpy(&out->value, header + 2, MIN(header[1], sizeof out->value));
        items->next += 2 + header[1];
    } while (out->kind == ITEM_MASK);
    return true;
}

// Strings and objects stay out of the log unless the format marks them public.
static bool is_hidden(const struct item *item) {
    bool is_public_by_default = item->kind == ITEM_SCALAR || item->kind == ITEM_ERRNO;
    bool is_public = item->privacy ? item->privacy == ITEM_PUBLIC : is_public_by_default;
    return !is_public && !system_log_is_on_stderr();
}

static void print_text(struct printer *printer, const char *text) {
    print_bytes(printer, text, strlen(text));
}

static void print_item(struct printer *printer, struct conversion *conversion,
                       struct items *items) {
    struct item item;
    if (conversion->width_argument && take_item(items, &item))
        conversion->width = MAX((int)item.value.integer, 0);
    bool is_present = take_item(items, &item);
    // A precision comes as a count before a string, whether the format spells it out or not.
    if (is_present && (item.kind == ITEM_COUNT || conversion->precision_argument)) {
        conversion->precision = (int)item.value.integer;
        is_present = take_item(items, &item);
    }
    if (!is_present)
        print_text(printer, "<decode: missing data>");
    else if (is_hidden(&item))
        print_text(printer, "<private>");
    else if (item.kind == ITEM_ERRNO)
        print_text(printer, darwin_strerror(items->saved_errno));
    else if (item.kind == ITEM_OBJECT || item.kind == ITEM_POINTER)
        print_integer(printer, &(struct conversion){.letter = 'p', .precision = -1},
                      item.value.integer);
    else if (conversion->letter != 'n')
        print_conversion(printer, conversion, &item.value);
}

static void compose(struct printer *printer, const char *format, struct items *items) {
    while (print_up_to_conversion(printer, &format)) {
        if (*format == '{' && strchr(format, '}'))
            format = strchr(format, '}') + 1;
        struct conversion conversion;
        parse_conversion(&format, &conversion, &(int){}, false);
        print_item(printer, &conversion, items);
    }
}

static int priority_of(uint8_t type) {
    static const struct translation priorities[] = {{TYPE_INFO, DARWIN_LOG_INFO},
                                                    {TYPE_DEBUG, DARWIN_LOG_DEBUG},
                                                    {TYPE_ERROR, DARWIN_LOG_ERR},
                                                    {TYPE_FAULT, DARWIN_LOG_CRIT}};
    return DARWIN_LOG_USER | value_to_host(TABLE(priorities), type, DARWIN_LOG_NOTICE);
}

void darwin__os_log_impl([[maybe_unused]] const void *image, const struct os_log *log, uint8_t type,
                         const char *format, const uint8_t *buffer, uint32_t size) {
    if (!darwin_os_log_type_enabled(log, type))
        return;
    struct items items = {buffer + BUFFER_HEADER_SIZE, buffer + size, errno};
    char message[MESSAGE_SIZE];
    struct format_sink sink = {message, sizeof message - 1};
    struct printer printer = {&sink, &(struct format_options){&(struct locale){.is_utf8 = true}}};
    if (log->label)
        print_text(&printer, log->label);
    compose(&printer, format, &items);
    *sink.next = '\0';
    system_log_write(priority_of(type), nullptr, message);
    errno = items.saved_errno;
}

// Signposts are for a profiler, and none is ever recording.
int darwin_os_signpost_enabled() { return false; }
void darwin__os_signpost_emit_with_name_impl() {}

uint64_t darwin_os_signpost_id_generate() {
    static _Atomic uint64_t last;
    return ++last;
}

uint64_t darwin_os_signpost_id_make_with_pointer(const struct os_log *, const void *pointer) {
    return (uintptr_t)pointer;
}
