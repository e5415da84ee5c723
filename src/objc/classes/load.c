// +load: called directly and once, a superclass's before its subclass's, classes' before
// categories', and all before the image's C initializers.
#include "mydyld/dyld.h"
#include "mydyld/loader.h"
#include "objc/classes/registry.h"
#include "objc/messages/selectors.h"
#include "objc/objects/object.h"
#include "objc/sections.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <stdlib.h>
#include <string.h>

struct load_call {
    Class cls;
    const char *category; // null for the class's own
    IMP imp;              // null once its image has gone
};

struct load_queue {
    struct vector calls;
    size_t next;
};

// dyld calls us with its own lock held, which guards these.
static struct load_queue class_calls, category_calls;

// Per thread, so that a child of fork does not leave its calls to a thread that is gone.
static thread_local bool is_calling;

static IMP find_load(const struct compiled_list *methods) {
    for (size_t i = 0; i < list_count(methods); i++)
        if (strcmp(list_method(methods, i).name, "load") == 0)
            return list_method(methods, i).imp;
    return nullptr;
}

static const char *name_of(Class cls) {
    const char *symbol = loader_missing_import_name(cls);
    return symbol ? symbol : darwin_class_getName(cls);
}

static void enqueue(struct load_queue *queue, struct load_call call) {
    vector_push(&queue->calls, memcpy(objc_allocate(sizeof call), &call, sizeof call));
}

// A class that descends from one we lack cannot be realized, but its +load may not need that.
static void schedule_unavailable_class(Class cls) {
    const struct compiled_class *meta = class_data(cls->isa);
    IMP imp = find_load(meta->methods);
    if (imp)
        enqueue(&class_calls, (struct load_call){cls, nullptr, imp});
}

static void schedule_class(Class cls) {
    if (!cls || realized(cls)->flags & CLASS_IS_LOAD_SCHEDULED)
        return;
    state_of(cls)->flags |= CLASS_IS_LOAD_SCHEDULED;
    schedule_class(cls->superclass);
    IMP imp = find_load(state_of(cls->isa)->compiled_methods);
    if (!imp)
        return;
    TRACE(PRINT_LOAD_METHODS, "LOAD: class '%s' scheduled for +load", name_of(cls));
    enqueue(&class_calls, (struct load_call){cls, nullptr, imp});
}

static void schedule_category(const struct compiled_category *category) {
    Class cls = live_class(category->cls);
    IMP imp = find_load(category->class_methods);
    if (!cls || !imp)
        return;
    if (!class_is_unavailable(cls))
        realized(cls);
    TRACE(PRINT_LOAD_METHODS, "LOAD: category '%s(%s)' scheduled for +load", name_of(cls),
          category->name);
    enqueue(&category_calls, (struct load_call){cls, category->name, imp});
}

static void schedule_image(const void *header) {
    HOLD(RUNTIME_LOCK);
    if (!image_with_header(header))
        return;
    struct vector classes = image_pointers(header, "__objc_nlclslist");
    FOR_EACH (Class, cls, classes)
        (class_is_unavailable(cls) ? schedule_unavailable_class : schedule_class)(live_class(cls));
    struct vector categories = image_pointers(header, "__objc_nlcatlist");
    FOR_EACH (const struct compiled_category *, category, categories)
        schedule_category(category);
}

static bool has_calls(const struct load_queue *queue) { return queue->next < queue->calls.count; }

static void call_next(struct load_queue *queue) {
    struct load_call *queued = queue->calls.items[queue->next++], call = *queued;
    free(queued);
    if (!call.imp)
        return;
    if (call.category)
        TRACE(PRINT_LOAD_METHODS, "LOAD: +[%s(%s) load]", name_of(call.cls), call.category);
    else
        TRACE(PRINT_LOAD_METHODS, "LOAD: +[%s load]", name_of(call.cls));
    ((void (*)(Class, SEL))call.imp)(call.cls, SELECTOR(load));
}

static void stop_calling(void **pool) {
    is_calling = false;
    darwin_objc_autoreleasePoolPop(*pool);
}

// A +load that opens an image only adds to the queues: the outermost call works through them.
static void call_scheduled() {
    if (is_calling)
        return;
    is_calling = true;
    void *pool [[gnu::cleanup(stop_calling), maybe_unused]] = darwin_objc_autoreleasePoolPush();
    while (has_calls(&class_calls) || has_calls(&category_calls)) {
        while (has_calls(&class_calls))
            call_next(&class_calls);
        for (size_t end = category_calls.calls.count; category_calls.next < end;)
            call_next(&category_calls);
    }
    class_calls.next = class_calls.calls.count = 0;
    category_calls.next = category_calls.calls.count = 0;
}

void load_image(const void *header) {
    schedule_image(header);
    call_scheduled();
}

static void cancel_calls(const struct load_queue *queue, const void *header) {
    for (size_t i = queue->next; i < queue->calls.count; i++) {
        struct load_call *call = queue->calls.items[i];
        if (darwin_dyld_image_header_containing_address(call->imp) == header)
            call->imp = nullptr;
    }
}

void load_forget_image(const void *header) {
    cancel_calls(&class_calls, header);
    cancel_calls(&category_calls, header);
}
