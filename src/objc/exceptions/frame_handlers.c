// objc_addExceptionHandler: a function to call if an exception unwinds as far as the nearest
// enclosing @try.
#include "macho/reader.h"
#include "objc/exceptions/exceptions.h"
#include "objc/support/containers.h"
#include "objc/support/diagnostics.h"

#include <stdlib.h>

// A @try block in one activation of its function.
struct place {
    uintptr_t stack_pointer, landing_pad;
};

struct frame_handler {
    struct place place;
    void (*function)(id unused, void *context);
    void *context;
};

static thread_local struct vector handlers;

// The encodings that clang uses in a function's exception table.
enum { DW_EH_PE_UDATA4 = 3, DW_EH_PE_OMIT = 0xff };

static uint64_t read_offset(struct reader *table, uint8_t encoding) {
    return encoding == DW_EH_PE_UDATA4 ? read_integer(table, 4) : read_uleb(table);
}

// 0 unless the call that the frame is making lies within a @try.
static uintptr_t landing_pad_of(struct _Unwind_Context *frame) {
    const uint8_t *start = _Unwind_GetLanguageSpecificData(frame);
    if (!start)
        return 0;
    struct reader table = {start + 1, start + UINT32_MAX}; // past the omitted base address
    if (read_byte(&table) != DW_EH_PE_OMIT)
        read_uleb(&table); // where the types are
    uint8_t encoding = read_byte(&table);
    uint64_t size = read_uleb(&table);
    table.end = table.at + size;

    uintptr_t function = _Unwind_GetRegionStart(frame), call = _Unwind_GetIP(frame) - 1 - function;
    while (table.at < table.end) {
        uint64_t first = read_offset(&table, encoding), length = read_offset(&table, encoding);
        uint64_t landing_pad = read_offset(&table, encoding), catches = read_uleb(&table);
        if (call - first < length)
            return catches ? function + landing_pad : 0;
    }
    return 0;
}

static struct place place_of(struct _Unwind_Context *frame) {
    return (struct place){_Unwind_GetCFA(frame), landing_pad_of(frame)};
}

static _Unwind_Reason_Code stop_at_try(struct _Unwind_Context *frame, void *found) {
    struct place *place = found;
    *place = place_of(frame);
    return place->landing_pad ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

struct frame_handler *darwin_objc_addExceptionHandler(void (*function)(id, void *), void *context) {
    struct place place = {};
    _Unwind_Backtrace(stop_at_try, &place);
    if (!place.landing_pad)
        return nullptr;
    struct frame_handler *handler = objc_allocate(sizeof *handler);
    *handler = (struct frame_handler){place, function, context};
    vector_push(&handlers, handler);
    return handler;
}

void darwin_objc_removeExceptionHandler(struct frame_handler *handler) {
    if (handler && !vector_remove(&handlers, handler))
        objc_fatal("objc_removeExceptionHandler() called with unknown alt handler");
    free(handler);
    if (!handlers.count)
        vector_free(&handlers);
}

void call_frame_handlers(struct _Unwind_Context *frame) {
    if (!handlers.count)
        return;
    struct place place = place_of(frame);
    for (size_t i = 0; i < handlers.count;) {
        struct frame_handler handler = *(struct frame_handler *)handlers.items[i++];
        if (handler.place.stack_pointer == place.stack_pointer &&
            handler.place.landing_pad == place.landing_pad) {
            darwin_objc_removeExceptionHandler(handlers.items[--i]);
            handler.function(nullptr, handler.context);
        }
    }
}
