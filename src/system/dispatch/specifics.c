// The values that a program keeps on a queue.
#include "system/dispatch/queue.h"

#include <stdlib.h>

struct specific {
    const void *key;
    void *value;
    dispatch_function *destructor;
    struct specific *next;
};

static struct specific **find_specific(struct queue *queue, const void *key) {
    struct specific **link = &queue->specifics;
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

static void drop_specific(struct specific **link) {
    struct specific *specific = *link;
    *link = specific->next;
    if (specific->destructor)
        darwin_dispatch_async_f(or_default_queue(nullptr), specific->value, specific->destructor);
    free(specific);
}

void darwin_dispatch_queue_set_specific(struct queue *queue, const void *key, void *value,
                                        dispatch_function *destructor) {
    if (!key)
        return;
    pthread_mutex_lock(&queue->lock);
    struct specific **link = find_specific(queue, key);
    if (*link)
        drop_specific(link);
    if (value) {
        struct specific *added = dispatch_allocate(sizeof *added);
        *added = (struct specific){key, value, destructor, *link};
        *link = added;
    }
    pthread_mutex_unlock(&queue->lock);
}

void *darwin_dispatch_queue_get_specific(struct queue *queue, const void *key) {
    pthread_mutex_lock(&queue->lock);
    const struct specific *specific = *find_specific(queue, key);
    void *value = specific ? specific->value : nullptr;
    pthread_mutex_unlock(&queue->lock);
    return value;
}

void *darwin_dispatch_get_specific(const void *key) {
    const struct queue_frame *frame = current_queue_frame();
    void *value = nullptr;
    for (struct queue *queue = frame ? frame->queue : nullptr; queue && !value;
         queue = queue->object.target)
        value = darwin_dispatch_queue_get_specific(queue, key);
    return value;
}

void destroy_queue(struct object *object) {
    struct queue *queue = (struct queue *)object;
    while (queue->specifics)
        drop_specific(&queue->specifics);
}
