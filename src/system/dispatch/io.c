// Reading and writing through a channel.
#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/dispatch/channel.h"
#include "system/dispatch/clock.h"
#include "system/dispatch/data.h"
#include "system/files/files.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>

enum { CHUNK = 1 << 20, STOP_CHECK_MILLISECONDS = 50 };

struct operation {
    struct channel *channel;
    enum direction direction;
    off_t offset;
    size_t remaining, low_water, high_water;
    uint64_t interval;
    struct data *data; // read and not yet reported, or not yet written
    struct queue *reports;
    struct block *handler;
    bool is_single; // the handler is dispatch_read's or dispatch_write's, and is called once
    int error;
};

struct report {
    struct operation *operation;
    struct data *data;
    bool is_last;
};

static void make_report(void *context) {
    struct report *report = context;
    struct operation *operation = report->operation;
    struct block *handler = operation->handler;
    int error = report->is_last ? operation->error : 0;
    if (operation->is_single)
        ((void (*)(void *, struct data *, int))handler->invoke)(handler, report->data, error);
    else
        ((void (*)(void *, int, struct data *, int))handler->invoke)(handler, report->is_last,
                                                                     report->data, error);
    if (report->data)
        darwin_dispatch_release(report->data);
    if (report->is_last) {
        darwin__Block_release(handler);
        darwin_dispatch_release(operation->reports);
        darwin_dispatch_group_leave(operation->channel->activity);
        darwin_dispatch_release(operation->channel);
        free(operation);
    }
    free(report);
}

// A read hands over what it has gathered. A write shows what is left, or null if nothing is.
static void send_report(struct operation *operation, bool is_last) {
    struct report *report = dispatch_allocate(sizeof *report);
    *report = (struct report){operation, operation->data, is_last};
    bool is_read = operation->direction == READING;
    if (is_read)
        operation->data = &darwin__dispatch_data_empty;
    else if (!is_last)
        darwin_dispatch_retain(report->data);
    if (report->data->size == 0 && (!is_read || (operation->error && !operation->is_single)))
        report->data = nullptr;
    darwin_dispatch_async_f(operation->reports, report, make_report);
}

static size_t smaller(size_t first, size_t second) { return first < second ? first : second; }

static void replace_data(struct operation *operation, struct data *data) {
    darwin_dispatch_release(operation->data);
    operation->data = data;
}

static ssize_t read_some(struct operation *operation, size_t size) {
    const struct channel *channel = operation->channel;
    char *buffer = dispatch_allocate(size);
    ssize_t length = channel->is_random ? darwin_pread(channel->fd, buffer, size, operation->offset)
                                        : darwin_read(channel->fd, buffer, size);
    if (length <= 0) {
        free(buffer);
        return length;
    }
    char *shrunk = realloc(buffer, length);
    struct data *added = data_from_allocation(shrunk ? shrunk : buffer, length);
    replace_data(operation, darwin_dispatch_data_create_concat(operation->data, added));
    darwin_dispatch_release(added);
    return length;
}

// Only so much is sure not to block a stream that poll has found ready.
static ssize_t write_some(struct operation *operation, size_t size) {
    const struct channel *channel = operation->channel;
    const struct piece *piece = operation->data->pieces;
    size = smaller(smaller(size, piece->size), channel->is_file ? SIZE_MAX : PIPE_BUF);
    ssize_t length = channel->is_random
                         ? darwin_pwrite(channel->fd, piece->bytes, size, operation->offset)
                         : darwin_write(channel->fd, piece->bytes, size);
    if (length > 0)
        replace_data(operation,
                     darwin_dispatch_data_create_subrange(operation->data, length, SIZE_MAX));
    return length;
}

static bool is_ready(const struct operation *operation, int milliseconds) {
    struct pollfd wanted = {operation->channel->fd,
                            operation->direction == READING ? POLLIN : POLLOUT};
    return poll(&wanted, 1, milliseconds) > 0;
}

// Returns how much has moved, 0 at the end, or -1 with errno.
static ssize_t transfer(struct operation *operation, size_t limit) {
    // dispatch_read gives what there is rather than wait for more.
    if (operation->is_single && operation->direction == READING && operation->data->size &&
        !is_ready(operation, 0))
        return 0;
    if (operation->channel->is_stopped)
        return darwin_fail(DARWIN_ECANCELED);
    if (!is_ready(operation, STOP_CHECK_MILLISECONDS))
        return darwin_fail(DARWIN_EAGAIN);
    return (operation->direction == READING ? read_some : write_some)(operation, limit);
}

static void perform(void *context) {
    struct operation *operation = context;
    size_t unreported = 0;
    uint64_t last_report = current_deadline();
    while (operation->remaining && !operation->error) {
        size_t room = smaller(CHUNK, operation->high_water - unreported);
        ssize_t length = transfer(operation, smaller(operation->remaining, room));
        if (length == 0 || (length < 0 && errno != DARWIN_EAGAIN && errno != DARWIN_EINTR)) {
            operation->error = length < 0 ? errno : 0;
            break;
        }
        if (length > 0) {
            operation->offset += length;
            operation->remaining -= length;
            unreported += length;
        }
        bool is_due =
            (unreported && unreported >= operation->low_water) ||
            (operation->interval && current_deadline() - last_report >= operation->interval);
        if (is_due && operation->remaining) {
            send_report(operation, false);
            unreported = 0;
            last_report = current_deadline();
        }
    }
    // The end of the file, or an error, is reported by itself, after the data that came before it.
    if (operation->remaining && operation->direction == READING && !operation->is_single &&
        unreported)
        send_report(operation, false);
    send_report(operation, true);
}

static void pass_gate(void *context) {
    struct operation *operation = context;
    darwin_dispatch_async_f(operation->channel->lanes[operation->direction], operation, perform);
}

static void start(struct channel *channel, struct operation request, struct queue *queue) {
    struct operation *operation = dispatch_allocate(sizeof *operation);
    *operation = request;
    operation->channel = channel;
    operation->offset += channel->origin;
    operation->low_water = request.is_single ? SIZE_MAX : channel->low_water;
    operation->high_water = channel->high_water;
    operation->interval = channel->interval;
    operation->handler = darwin__Block_copy(request.handler);
    operation->reports =
        darwin_dispatch_queue_create_with_target("com.apple.libdispatch-io.opq", nullptr, queue);
    operation->error = channel->is_closed ? DARWIN_ECANCELED : channel->error;
    darwin_dispatch_retain(channel);
    darwin_dispatch_retain(operation->data);
    darwin_dispatch_group_enter(channel->activity);
    darwin_dispatch_async_f(channel->gate, operation, pass_gate);
}

static struct operation read_request(off_t offset, size_t size, struct block *handler) {
    struct data *nothing_yet = &darwin__dispatch_data_empty;
    return (struct operation){nullptr,           READING, offset, size, .data = nothing_yet,
                              .handler = handler};
}

static struct operation write_request(off_t offset, struct data *data, struct block *handler) {
    return (struct operation){nullptr,    WRITING,      offset,
                              data->size, .data = data, .handler = handler};
}

void darwin_dispatch_io_read(struct channel *channel, off_t offset, size_t size,
                             struct queue *queue, struct block *handler) {
    start(channel, read_request(offset, size, handler), queue);
}

void darwin_dispatch_io_write(struct channel *channel, off_t offset, struct data *data,
                              struct queue *queue, struct block *handler) {
    start(channel, write_request(offset, data, handler), queue);
}

static void start_single(int fd, struct operation request, struct queue *queue) {
    struct channel *channel = shared_channel(fd);
    request.is_single = true;
    start(channel, request, queue);
    darwin_dispatch_release(channel);
}

void darwin_dispatch_read(int fd, size_t size, struct queue *queue, struct block *handler) {
    start_single(fd, read_request(0, size, handler), queue);
}

void darwin_dispatch_write(int fd, struct data *data, struct queue *queue, struct block *handler) {
    start_single(fd, write_request(0, data, handler), queue);
}
