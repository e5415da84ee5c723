// notify.h, between the programs of one user. A helper thread hears of a post through inotify.
#include "system/blocks/blocks.h"
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/dispatch/dispatch.h"
#include "system/dispatch/queue.h"
#include "system/notify/names.h"
#include "system/signals/signals.h"
#include "system/threads/threads.h"

#include <arpa/inet.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>

// From Libnotify's notify.h.
enum status {
    STATUS_OK = 0,
    STATUS_INVALID_NAME = 1,
    STATUS_INVALID_TOKEN = 2,
    STATUS_INVALID_FILE = 4,
    STATUS_INVALID_SIGNAL = 5,
    STATUS_FAILED = 1000000,
};
enum { NOTIFY_REUSE = 0x1 };

enum delivery { BY_CHECK, BY_SIGNAL, BY_DESCRIPTOR, BY_DISPATCH };

// A descriptor that the program reads tokens from. Registrations may share one.
struct channel {
    int reader, users;
    struct hidden_descriptor writer;
};

struct registration {
    enum delivery delivery;
    int signal;
    struct channel *channel;
    void *queue, *handler;

    struct registration *next;
    int token, suspensions;
    struct hidden_descriptor file;
    uint64_t posts_delivered, posts_checked;
};

struct pending_call {
    struct block *handler;
    int token;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct registration *registrations;
static int last_token;
static struct hidden_descriptor changes = {.closes_on_fork = true};

static struct registration **find(int token) {
    struct registration **link = &registrations;
    while (*link && (*link)->token != token)
        link = &(*link)->next;
    return link;
}

static void call_handler(void *context) {
    struct pending_call *call = context;
    ((void (*)(void *, int))call->handler->invoke)(call->handler, call->token);
    darwin__Block_release(call->handler);
    free(call);
}

static void deliver_if_posted(struct registration *registration) {
    uint64_t posts = notify_name_read(registration->file.number, NOTIFY_POSTS);
    if (registration->suspensions || posts == registration->posts_delivered)
        return;
    registration->posts_delivered = posts;
    struct pending_call *call;
    if (registration->delivery == BY_SIGNAL) {
        darwin_kill(getpid(), registration->signal);
    } else if (registration->delivery == BY_DESCRIPTOR) {
        uint32_t token = htonl(registration->token);
        send(registration->channel->writer.number, &token, sizeof token,
             MSG_DONTWAIT | MSG_NOSIGNAL);
    } else if (registration->delivery == BY_DISPATCH && (call = malloc(sizeof *call))) {
        *call =
            (struct pending_call){darwin__Block_copy(registration->handler), registration->token};
        darwin_dispatch_async_f(registration->queue, call, call_handler);
    }
}

static void *deliver_posts(void *unused) {
    char events[4096];
    while (read(changes.number, events, sizeof events) > 0 || errno == EINTR) {
        pthread_mutex_lock(&lock);
        for (struct registration *each = registrations; each; each = each->next)
            deliver_if_posted(each);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static bool listen_for_posts(int file) {
    if (!changes.number) {
        if (!descriptor_hide(&changes, inotify_init1(IN_CLOEXEC)))
            return false;
        if (threads_start_helper(deliver_posts, nullptr) != 0) {
            descriptor_close_hidden(&changes);
            return false;
        }
    }
    return inotify_add_watch(changes.number, link_to_descriptor(file).path, IN_MODIFY) >= 0;
}

// A child inherits no registration.
static void forget_in_child() {
    pthread_mutex_init(&lock, nullptr);
    registrations = nullptr;
}

static void register_fork_handler() { pthread_atfork(nullptr, nullptr, forget_in_child); }

static void enter() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_fork_handler);
    pthread_mutex_lock(&lock);
}

static uint32_t leave(enum status status) {
    pthread_mutex_unlock(&lock);
    return status;
}

static void release_channel(struct channel *channel) {
    if (--channel->users > 0)
        return;
    darwin_close(channel->reader);
    descriptor_close_hidden(&channel->writer);
    free(channel);
}

static enum status add(const char *name, const struct registration *wanted, int *token) {
    if (!name)
        return STATUS_INVALID_NAME;
    struct registration *added = malloc(sizeof *added);
    if (!added)
        return STATUS_FAILED;
    *added = *wanted;
    added->file.closes_on_fork = true;
    bool is_open = descriptor_hide(&added->file, notify_name_open(name));
    if (!token || !is_open ||
        (added->delivery != BY_CHECK && !listen_for_posts(added->file.number))) {
        descriptor_close_hidden(&added->file);
        free(added);
        return STATUS_FAILED;
    }
    added->posts_delivered = notify_name_read(added->file.number, NOTIFY_POSTS);
    added->posts_checked = added->posts_delivered - 1; // the first check always says yes
    added->token = *token = ++last_token;
    added->next = registrations;
    registrations = added;
    return STATUS_OK;
}

uint32_t darwin_notify_register_check(const char *name, int *token) {
    enter();
    return leave(add(name, &(struct registration){BY_CHECK}, token));
}

uint32_t darwin_notify_register_signal(const char *name, int signal, int *token) {
    if (signal <= 0 || signal >= DARWIN_NSIG)
        return STATUS_INVALID_SIGNAL;
    enter();
    return leave(add(name, &(struct registration){BY_SIGNAL, signal}, token));
}

uint32_t darwin_notify_register_dispatch(const char *name, int *token, void *queue, void *handler) {
    if (!queue || !handler)
        return STATUS_FAILED;
    struct registration wanted = {BY_DISPATCH, .queue = queue,
                                  .handler = darwin__Block_copy(handler)};
    enter();
    enum status status = add(name, &wanted, token);
    if (status == STATUS_OK)
        darwin_dispatch_retain(queue);
    else
        darwin__Block_release(wanted.handler);
    return leave(status);
}

static struct channel *find_channel(int reader) {
    for (struct registration *each = registrations; each; each = each->next)
        if (each->channel && each->channel->reader == reader)
            return each->channel;
    return nullptr;
}

static struct channel *open_channel() {
    int ends[2];
    struct channel *channel = malloc(sizeof *channel);
    if (channel && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0) {
        *channel = (struct channel){ends[0], .writer.closes_on_fork = true};
        if (descriptor_hide(&channel->writer, ends[1]))
            return channel;
        close(ends[0]);
    }
    free(channel);
    return nullptr;
}

uint32_t darwin_notify_register_file_descriptor(const char *name, int *descriptor, int flags,
                                                int *token) {
    if (!descriptor)
        return STATUS_INVALID_FILE;
    enter();
    struct channel *channel = flags & NOTIFY_REUSE ? find_channel(*descriptor) : open_channel();
    if (!channel)
        return leave(flags & NOTIFY_REUSE ? STATUS_INVALID_FILE : STATUS_FAILED);
    channel->users++;
    enum status status =
        add(name, &(struct registration){BY_DESCRIPTOR, .channel = channel}, token);
    if (status == STATUS_OK)
        *descriptor = channel->reader;
    else
        release_channel(channel);
    return leave(status);
}

uint32_t darwin_notify_cancel(int token) {
    enter();
    struct registration **link = find(token), *cancelled = *link;
    if (!cancelled)
        return leave(STATUS_INVALID_TOKEN);
    *link = cancelled->next;
    if (cancelled->channel)
        release_channel(cancelled->channel);
    leave(STATUS_OK);
    if (cancelled->queue) {
        darwin__Block_release(cancelled->handler);
        darwin_dispatch_release(cancelled->queue);
    }
    notify_name_leave(cancelled->file.number);
    descriptor_close_hidden(&cancelled->file);
    free(cancelled);
    return STATUS_OK;
}

uint32_t darwin_notify_post(const char *name) {
    if (!name)
        return STATUS_INVALID_NAME;
    return notify_name_post(name) ? STATUS_OK : STATUS_FAILED;
}

// Null, without the lock, if there is no such token.
static struct registration *enter_with(int token) {
    enter();
    struct registration *registration = *find(token);
    if (!registration)
        leave(STATUS_OK);
    return registration;
}

int darwin_notify_is_valid_token(int token) {
    if (token <= 0 || !enter_with(token))
        return false;
    leave(STATUS_OK);
    return true;
}

uint32_t darwin_notify_check(int token, int *was_posted) {
    struct registration *registration = enter_with(token);
    if (!registration)
        return STATUS_INVALID_TOKEN;
    uint64_t posts = notify_name_read(registration->file.number, NOTIFY_POSTS);
    *was_posted = posts != registration->posts_checked;
    registration->posts_checked = posts;
    return leave(STATUS_OK);
}

uint32_t darwin_notify_get_state(int token, uint64_t *state) {
    struct registration *registration = enter_with(token);
    if (!registration)
        return STATUS_INVALID_TOKEN;
    *state = notify_name_read(registration->file.number, NOTIFY_STATE);
    return leave(STATUS_OK);
}

uint32_t darwin_notify_set_state(int token, uint64_t state) {
    struct registration *registration = enter_with(token);
    if (!registration)
        return STATUS_INVALID_TOKEN;
    bool is_set = notify_name_write(registration->file.number, NOTIFY_STATE, state);
    return leave(is_set ? STATUS_OK : STATUS_FAILED);
}

uint32_t darwin_notify_suspend(int token) {
    struct registration *registration = enter_with(token);
    if (!registration)
        return STATUS_INVALID_TOKEN;
    registration->suspensions++;
    return leave(STATUS_OK);
}

uint32_t darwin_notify_resume(int token) {
    struct registration *registration = enter_with(token);
    if (!registration)
        return STATUS_INVALID_TOKEN;
    if (registration->suspensions)
        registration->suspensions--;
    deliver_if_posted(registration);
    return leave(STATUS_OK);
}
