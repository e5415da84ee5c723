// Making queues and asking about them.
#include "system/dispatch/queue.h"

#include "system/core/translate.h"
#include "system/threads/threads.h"

#include <stdlib.h>
#include <string.h>

struct queue darwin__dispatch_main_q = {GLOBAL_OBJECT, "com.apple.main-thread",
                                        .qos_class = DARWIN_QOS_CLASS_USER_INTERACTIVE,
                                        .lock = PTHREAD_MUTEX_INITIALIZER};

static const struct {
    unsigned qos_class;
    int priority; // the older name for it
    char label[40];
} classes[] = {
    {DARWIN_QOS_CLASS_DEFAULT, 0, "com.apple.root.default-qos"},
    {DARWIN_QOS_CLASS_BACKGROUND, INT16_MIN, "com.apple.root.background-qos"},
    {DARWIN_QOS_CLASS_UTILITY, -2, "com.apple.root.utility-qos"},
    {DARWIN_QOS_CLASS_USER_INITIATED, 2, "com.apple.root.user-initiated-qos"},
    {DARWIN_QOS_CLASS_USER_INTERACTIVE, DARWIN_QOS_CLASS_USER_INTERACTIVE,
     "com.apple.root.user-interactive-qos"},
};

static struct queue global_queues[COUNT_OF(classes)];

static void make_global_queues() {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        global_queues[i] =
            (struct queue){GLOBAL_OBJECT, classes[i].label, true, classes[i].qos_class};
}

struct queue *darwin_dispatch_get_global_queue(long identifier, unsigned long flags) {
    enum { OVERCOMMIT = 2 };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_global_queues);
    for (size_t i = 0; i < COUNT_OF(classes) && !(flags & ~OVERCOMMIT); i++)
        if (identifier == classes[i].qos_class || identifier == classes[i].priority)
            return &global_queues[i];
    return nullptr;
}

struct queue *or_default_queue(struct queue *queue) {
    return queue ? queue : darwin_dispatch_get_global_queue(0, 0);
}

struct queue_settings {
    uint8_t is_concurrent, is_inactive, qos_class;
    int8_t relative_priority;
};

// Programs never release attributes, so each combination is made once.
struct queue_attributes {
    struct object object;
    struct queue_settings settings;
    struct queue_attributes *_Atomic next;
};

struct queue_attributes darwin__dispatch_queue_attr_concurrent = {GLOBAL_OBJECT, {true}};

static struct queue_settings settings_of(const struct queue_attributes *attributes) {
    return attributes ? attributes->settings : (struct queue_settings){};
}

// The list only grows, so it needs no lock that a fork could leave held.
static struct queue_attributes *attributes_for(struct queue_settings settings) {
    struct queue_attributes *found = &darwin__dispatch_queue_attr_concurrent;
    for (; memcmp(&found->settings, &settings, sizeof settings) != 0; found = found->next) {
        if (found->next)
            continue;
        struct queue_attributes *added = dispatch_allocate(sizeof *added), *none = nullptr;
        *added = (struct queue_attributes){GLOBAL_OBJECT, settings};
        if (!atomic_compare_exchange_strong(&found->next, &none, added))
            free(added);
    }
    return found;
}

void *darwin_dispatch_queue_attr_make_initially_inactive(struct queue_attributes *attributes) {
    struct queue_settings settings = settings_of(attributes);
    settings.is_inactive = true;
    return attributes_for(settings);
}

bool is_valid_qos(unsigned class, int relative_priority) {
    bool known = class == DARWIN_QOS_CLASS_UNSPECIFIED;
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        known |= class == classes[i].qos_class;
    return known && relative_priority <= 0 && relative_priority >= DARWIN_QOS_MIN_RELATIVE_PRIORITY;
}

void *darwin_dispatch_queue_attr_make_with_qos_class(struct queue_attributes *attributes,
                                                     unsigned class, int relative_priority) {
    if (!is_valid_qos(class, relative_priority))
        return attributes;
    struct queue_settings settings = settings_of(attributes);
    settings.qos_class = class;
    settings.relative_priority = (int8_t)relative_priority;
    return attributes_for(settings);
}

// Every piece of asynchronous work has a pool of its own, which any frequency allows.
void *
darwin_dispatch_queue_attr_make_with_autorelease_frequency(struct queue_attributes *attributes) {
    return attributes_for(settings_of(attributes));
}

struct queue *darwin_dispatch_queue_create_with_target(const char *label, const void *attributes,
                                                       struct queue *target) {
    struct queue_settings settings = settings_of(attributes);
    if (!target)
        target = darwin_dispatch_get_global_queue(settings.qos_class, 0);
    size_t label_length = label ? strlen(label) : 0;
    struct queue *queue = new_object(&queue_type, sizeof *queue + label_length + 1, target);
    queue->label = memcpy(queue + 1, label ? label : "", label_length);
    queue->is_concurrent = settings.is_concurrent;
    queue->qos_class = settings.qos_class;
    queue->relative_priority = (int)settings.relative_priority;
    if (settings.is_inactive)
        start_inactive(&queue->object);
    return queue;
}

struct queue *darwin_dispatch_queue_create(const char *label, const void *attributes) {
    return darwin_dispatch_queue_create_with_target(label, attributes, nullptr);
}

// A workloop is a serial queue that may reorder work by priority, and here all has the same.
struct queue *darwin_dispatch_workloop_create(const char *label) {
    return darwin_dispatch_queue_create(label, nullptr);
}

struct queue *darwin_dispatch_workloop_create_inactive(const char *label) {
    return darwin_dispatch_queue_create(
        label, darwin_dispatch_queue_attr_make_initially_inactive(nullptr));
}

struct queue *darwin_dispatch_get_current_queue() {
    const struct queue_frame *frame = current_queue_frame();
    return or_default_queue(frame ? frame->queue : nullptr);
}

const char *darwin_dispatch_queue_get_label(const struct queue *queue) {
    return (queue ? queue : darwin_dispatch_get_current_queue())->label;
}

unsigned darwin_dispatch_queue_get_qos_class(const struct queue *queue, int *relative_priority) {
    if (relative_priority)
        *relative_priority = queue->relative_priority;
    return queue->qos_class;
}

void darwin_dispatch_assert_queue(const struct queue *queue) {
    if (!runs_on_queue(queue, false))
        dispatch_misused("Assertion failed: Block was expected to execute on queue");
}

void darwin_dispatch_assert_queue_barrier(const struct queue *queue) {
    if (!runs_on_queue(queue, true))
        dispatch_misused("Assertion failed: Block was expected to act as a barrier on queue");
}

void darwin_dispatch_assert_queue_not(const struct queue *queue) {
    if (runs_on_queue(queue, false))
        dispatch_misused("Assertion failed: Block was not expected to execute on queue");
}
