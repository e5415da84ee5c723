#include "system/dispatch/channel.h"

#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM, RANDOM };
enum { STOP = 0x1, STRICT_INTERVAL = 0x1 };
enum { DEFAULT_LOW_WATER = 1 << 20 };

static pthread_mutex_t shared_lock = PTHREAD_MUTEX_INITIALIZER;
static struct channel *shared_channels;

void darwin_dispatch_io_close(struct channel *channel, unsigned long flags) {
    if (flags & STOP)
        channel->is_stopped = true;
    if (!atomic_exchange(&channel->is_closed, true))
        darwin_dispatch_group_leave(channel->activity);
}

static void destroy_channel(struct object *object) {
    struct channel *channel = (struct channel *)object;
    pthread_mutex_lock(&shared_lock);
    struct channel **link = &shared_channels;
    while (*link && *link != channel)
        link = &(*link)->next_shared;
    if (*link)
        *link = channel->next_shared;
    pthread_mutex_unlock(&shared_lock);

    darwin_dispatch_io_close(channel, 0);
    darwin_dispatch_release(channel->activity);
    darwin_dispatch_release(channel->gate);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        darwin_dispatch_release(channel->lanes[direction]);
}

static int examine_descriptor(struct channel *channel) {
    struct darwin_stat status;
    if (darwin_fstat(channel->fd, &status) < 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return DARWIN_EISDIR;
    channel->is_file = S_ISREG(status.st_mode);
    if (channel->is_random && (channel->origin = darwin_lseek(channel->fd, 0, SEEK_CUR)) < 0)
        return errno;
    return 0;
}

// A negative descriptor comes with the reason why there is none.
static struct channel *new_channel(unsigned long type, int fd, int error) {
    static const struct object_type channel_type = {destroy_channel};
    struct channel *channel = new_object(&channel_type, sizeof *channel, nullptr);
    channel->fd = fd;
    channel->is_random = type == RANDOM;
    channel->error = fd < 0 ? error : examine_descriptor(channel);
    channel->low_water = DEFAULT_LOW_WATER;
    channel->high_water = SIZE_MAX;
    channel->gate = darwin_dispatch_queue_create("com.apple.libdispatch-io.barrierq", nullptr);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        channel->lanes[direction] =
            darwin_dispatch_queue_create("com.apple.libdispatch-io.streamq", nullptr);
    channel->activity = darwin_dispatch_group_create();
    darwin_dispatch_group_enter(channel->activity);
    return channel;
}

struct channel *shared_channel(int fd) {
    pthread_mutex_lock(&shared_lock);
    struct channel *channel = shared_channels;
    while (channel && (channel->fd != fd || !dispatch_try_retain(channel)))
        channel = channel->next_shared;
    if (!channel) {
        channel = new_channel(STREAM, fd, DARWIN_EBADF);
        channel->next_shared = shared_channels;
        shared_channels = channel;
    }
    pthread_mutex_unlock(&shared_lock);
    return channel;
}

struct cleanup {
    struct block *handler;
    int error;
    int owned_descriptor;
    struct group *parent_activity;
};

static void clean_up(void *context) {
    struct cleanup *cleanup = context;
    if (cleanup->owned_descriptor >= 0)
        darwin_close(cleanup->owned_descriptor);
    if (cleanup->handler)
        ((void (*)(void *, int))cleanup->handler->invoke)(cleanup->handler, cleanup->error);
    if (cleanup->parent_activity)
        darwin_dispatch_group_leave(cleanup->parent_activity);
    darwin__Block_release(cleanup->handler);
    free(cleanup);
}

// A channel that could not be set up cleans up at once.
static struct channel *with_cleanup(struct channel *channel, struct queue *queue,
                                    struct cleanup request) {
    struct cleanup *cleanup = dispatch_allocate(sizeof *cleanup);
    *cleanup = request;
    cleanup->handler = darwin__Block_copy(request.handler);
    cleanup->error = channel->error;
    if (channel->error)
        darwin_dispatch_async_f(or_default_queue(queue), cleanup, clean_up);
    else
        darwin_dispatch_group_notify_f(channel->activity, or_default_queue(queue), cleanup,
                                       clean_up);
    return channel;
}

struct channel *darwin_dispatch_io_create(unsigned long type, int fd, struct queue *queue,
                                          struct block *handler) {
    if (type > RANDOM)
        return nullptr;
    return with_cleanup(new_channel(type, fd, DARWIN_EBADF), queue,
                        (struct cleanup){handler, 0, -1});
}

struct channel *darwin_dispatch_io_create_with_path(unsigned long type, const char *path, int flags,
                                                    int mode, struct queue *queue,
                                                    struct block *handler) {
    if (type > RANDOM || path[0] != '/')
        return nullptr;
    int fd = darwin_open(path, flags | DARWIN_O_NONBLOCK, mode);
    return with_cleanup(new_channel(type, fd, errno), queue, (struct cleanup){handler, 0, fd});
}

struct channel *darwin_dispatch_io_create_with_io(unsigned long type, struct channel *parent,
                                                  struct queue *queue, struct block *handler) {
    if (type > RANDOM)
        return nullptr;
    int error = parent->is_closed ? DARWIN_ECANCELED : parent->error;
    darwin_dispatch_group_enter(parent->activity);
    return with_cleanup(new_channel(type, error ? -1 : parent->fd, error), queue,
                        (struct cleanup){handler, 0, -1, parent->activity});
}

struct barrier {
    struct channel *channel;
    void *block;
};

static void do_nothing(void *) {}

// It holds the gate while the lanes drain.
static void run_barrier(void *context) {
    struct barrier *barrier = context;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        darwin_dispatch_sync_f(barrier->channel->lanes[direction], nullptr, do_nothing);
    call_and_release_block(barrier->block);
    darwin_dispatch_group_leave(barrier->channel->activity);
    darwin_dispatch_release(barrier->channel);
    free(barrier);
}

void darwin_dispatch_io_barrier(struct channel *channel, const void *block) {
    struct barrier *barrier = dispatch_allocate(sizeof *barrier);
    *barrier = (struct barrier){channel, darwin__Block_copy(block)};
    darwin_dispatch_retain(channel);
    darwin_dispatch_group_enter(channel->activity);
    darwin_dispatch_async_f(channel->gate, barrier, run_barrier);
}

int darwin_dispatch_io_get_descriptor(const struct channel *channel) {
    return channel->is_closed || channel->error ? -1 : channel->fd;
}

void darwin_dispatch_io_set_high_water(struct channel *channel, size_t size) {
    channel->high_water = size ? size : 1;
    if (channel->low_water > size)
        channel->low_water = size;
}

void darwin_dispatch_io_set_low_water(struct channel *channel, size_t size) {
    channel->low_water = size;
    if (channel->high_water < size)
        channel->high_water = size;
}

// An interval that is not strict reports only what has reached the low water mark, and we report
// that at once.
void darwin_dispatch_io_set_interval(struct channel *channel, uint64_t interval,
                                     unsigned long flags) {
    channel->interval = flags & STRICT_INTERVAL ? interval : 0;
}
