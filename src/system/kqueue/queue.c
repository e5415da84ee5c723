// A kqueue's life: creation, its descriptors, close and fork.
#include "system/kqueue/queue.h"

#include "system/signals/signals.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

// One of the program's descriptors for a kqueue.
struct handle {
    struct handle *next;
    struct kqueue *_Atomic queue; // null while the handle is free
    _Atomic int descriptor;
};

// Both lists only grow, so they are read without a lock.
static struct kqueue *_Atomic queues;
static struct handle *_Atomic handles;

int queue_listen(struct kqueue *queue, int descriptor, uint32_t mode, uint64_t token) {
    struct epoll_event entry = {EPOLLIN | mode, {.u64 = token}};
    if (epoll_ctl(queue->lanes[0].number, EPOLL_CTL_ADD, descriptor, &entry) == 0)
        return 0;
    return errno == EEXIST ? 0 : errno_to_darwin(errno);
}

int queue_adopt(struct kqueue *queue, struct hidden_descriptor *hidden, int descriptor,
                uint32_t mode, uint64_t token) {
    hidden->closes_on_fork = true;
    if (!descriptor_hide(hidden, descriptor))
        return errno_to_darwin(errno);
    int error = queue_listen(queue, hidden->number, mode, token);
    if (error)
        descriptor_close_hidden(hidden);
    return error;
}

int queue_need_doorbell(struct kqueue *queue) {
    if (queue->doorbell.number)
        return 0;
    return queue_adopt(queue, &queue->doorbell, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), 0,
                       TOKEN_DOORBELL);
}

static void update_doorbell(struct kqueue *queue) {
    bool should_ring = !TAILQ_EMPTY(&queue->active) || !queue->references;
    if (should_ring == queue->doorbell_rings || !queue->doorbell.number)
        return;
    if (should_ring)
        eventfd_write(queue->doorbell.number, 1);
    else
        eventfd_read(queue->doorbell.number, &(eventfd_t){});
    queue->doorbell_rings = should_ring;
}

static void retire(struct kqueue *queue) {
    for (int lane = 0; lane < LANE_COUNT; lane++)
        descriptor_close_hidden(&queue->lanes[lane]);
    descriptor_close_hidden(&queue->doorbell);
    descriptor_close_hidden(&queue->timer);
    descriptor_close_hidden(&queue->file_changes);
    queue->doorbell_rings = false;
    queue->is_taken = false;
}

// kevent and close may be called from a signal handler, so none may run while the lock is held.
void queue_lock(struct kqueue *queue) {
    signals_hold();
    pthread_mutex_lock(&queue->lock);
}

void queue_unlock(struct kqueue *queue) {
    if (queue->references || queue->waiters)
        update_doorbell(queue);
    else if (queue->lanes[0].number)
        retire(queue);
    pthread_mutex_unlock(&queue->lock);
    signals_release();
}

static void release(struct kqueue *queue) {
    queue_lock(queue);
    if (--queue->references == 0) {
        knote_drop_all(queue);
        if (queue->waiters)
            queue_need_doorbell(queue); // they wake to EBADF
    }
    queue_unlock(queue);
}

// A child inherits no kqueue. It shares the epoll instances with its parent, so it must not change
// them, and another thread may have been halfway through a change: it simply lets go.
static void abandon_in_child() {
    for (struct handle *handle = atomic_exchange(&handles, nullptr); handle;
         handle = handle->next) {
        if (handle->queue && handle->descriptor >= 0) {
            descriptor_set_mark(handle->descriptor, DESCRIPTOR_KQUEUE, false);
            close(handle->descriptor);
        }
    }
    for (struct kqueue *queue = atomic_exchange(&queues, nullptr); queue; queue = queue->next) {
        pthread_mutex_init(&queue->lock, nullptr);
        queue->references = queue->waiters = 0;
    }
}

static struct handle *take_handle(struct kqueue *queue) {
    for (struct handle *handle = handles; handle; handle = handle->next)
        if (atomic_compare_exchange_strong(&handle->queue, &(struct kqueue *){nullptr}, queue))
            return handle;

    struct handle *handle = malloc(sizeof *handle);
    if (!handle)
        return nullptr;
    *handle = (struct handle){handles, queue, -1};
    while (!atomic_compare_exchange_weak(&handles, &handle->next, handle)) {
    }
    return handle;
}

static struct handle *handle_of(int descriptor) {
    if (descriptor_has(descriptor, DESCRIPTOR_KQUEUE))
        for (struct handle *handle = handles; handle; handle = handle->next)
            if (handle->descriptor == descriptor)
                return handle;
    return nullptr;
}

struct kqueue *queue_of(int descriptor) {
    struct handle *handle = handle_of(descriptor);
    return handle ? handle->queue : nullptr;
}

static bool add_handle(struct kqueue *queue, int descriptor) {
    struct handle *handle = take_handle(queue);
    if (!handle)
        return false;
    queue_lock(queue);
    queue->references++;
    queue_unlock(queue);
    handle->descriptor = descriptor;
    descriptor_set_mark(descriptor, DESCRIPTOR_KQUEUE, true);
    return true;
}

static bool did_duplicate(int original, int copy) {
    struct kqueue *queue = queue_of(original);
    return queue && add_handle(queue, copy);
}

static void drop_filters_on(int descriptor) {
    for (struct kqueue *queue = queues; queue; queue = queue->next) {
        queue_lock(queue);
        knote_drop_descriptor(queue, descriptor);
        queue_unlock(queue);
    }
}

static void will_close(int descriptor) {
    int error = errno;
    if (descriptor_has(descriptor, DESCRIPTOR_WATCHED))
        drop_filters_on(descriptor);
    struct handle *handle = handle_of(descriptor);
    if (handle && atomic_compare_exchange_strong(&handle->descriptor, &descriptor, -1))
        release(atomic_exchange(&handle->queue, nullptr));
    errno = error;
}

static void set_up() {
    descriptors_set_kqueue_hooks((struct kqueue_hooks){will_close, did_duplicate});
    pthread_atfork(nullptr, nullptr, abandon_in_child);
}

static struct kqueue *take_queue() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
    for (struct kqueue *queue = queues; queue; queue = queue->next)
        if (!atomic_exchange(&queue->is_taken, true))
            return queue;

    struct kqueue *queue = malloc(sizeof *queue);
    if (!queue)
        return nullptr;
    *queue = (struct kqueue){PTHREAD_MUTEX_INITIALIZER, .next = queues, .is_taken = true,
                             .lanes[0].closes_on_fork = true};
    TAILQ_INIT(&queue->active);
    TAILQ_INIT(&queue->timers);
    TAILQ_INIT(&queue->vnodes);
    TAILQ_INIT(&queue->signals);
    while (!atomic_compare_exchange_weak(&queues, &queue->next, queue)) {
    }
    return queue;
}

struct kqueue *kqueue_create_private() {
    struct kqueue *queue = darwin_pointer_result(take_queue());
    if (!queue)
        return nullptr;
    queue_lock(queue);
    bool opened = descriptor_hide(&queue->lanes[0], epoll_create1(EPOLL_CLOEXEC));
    queue->references = opened;
    queue->is_taken = opened;
    queue_unlock(queue);
    return darwin_pointer_result(opened ? queue : nullptr);
}

int darwin_kqueue() {
    struct kqueue *queue = kqueue_create_private();
    if (!queue)
        return -1;
    int descriptor = darwin_result(fcntl(queue->lanes[0].number, F_DUPFD_CLOEXEC, 0));
    if (descriptor >= 0 && !add_handle(queue, descriptor)) {
        darwin_close(descriptor);
        descriptor = darwin_fail(DARWIN_ENOMEM);
    }
    release(queue);
    return descriptor;
}
