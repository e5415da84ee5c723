// EVFILT_SIGNAL. Darwin counts a signal when it is sent, whatever then becomes of it. We count it
// when it is delivered, or, if it is blocked, when a signalfd says that it is pending.
#include "system/kqueue/queue.h"
#include "system/signals/signals.h"

#include <sys/eventfd.h>
#include <sys/signalfd.h>

static _Atomic uint64_t counts[DARWIN_NSIG];

// Every queue with a signal filter listens to the edges of these two, and none reads them.
static struct hidden_descriptor arrivals, pending;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned watchers[DARWIN_NSIG];
static darwin_sigset_t watched;

static void count_signal(int number) {
    counts[number]++;
    int error = errno, bell = arrivals.number;
    if (bell)
        eventfd_write(bell, 1);
    errno = error;
}

static void set_watched(int number, bool is_watched) {
    sigset_t host;
    watched = is_watched ? watched | signal_bit(number) : watched & ~signal_bit(number);
    signals_observe(number, is_watched ? count_signal : nullptr);
    signal_set_to_host(watched, &host);
    if (pending.number)
        signalfd(pending.number, &host, 0);
}

static void forget_in_child() {
    pthread_mutex_init(&lock, nullptr);
    for (int number = 1; number < DARWIN_NSIG; number++) {
        if (watchers[number])
            signals_observe(number, nullptr);
        watchers[number] = 0;
    }
    watched = 0;
}

static void register_fork_handler() { pthread_atfork(nullptr, nullptr, forget_in_child); }

static int listen_for_signals(struct kqueue *queue) {
    sigset_t none;
    sigemptyset(&none);
    arrivals.closes_on_fork = pending.closes_on_fork = true;
    if ((!arrivals.number && !descriptor_hide(&arrivals, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))) ||
        (!pending.number && !descriptor_hide(&pending, signalfd(-1, &none, SFD_CLOEXEC))))
        return errno_to_darwin(errno);
    int error = queue_listen(queue, arrivals.number, EPOLLET, TOKEN_SIGNALS);
    return error ? error : queue_listen(queue, pending.number, EPOLLET, TOKEN_SIGNALS);
}

// Linux merges a signal with one that is pending, so a blocked one has to be taken for the next to
// be seen. One that has a handler is left for it.
static void count_if_blocked(int number) {
    struct darwin_sigaction action;
    if (darwin_sigaction(number, nullptr, &action) != 0 ||
        (action.sa_handler_ != DARWIN_SIG_DFL && action.sa_handler_ != DARWIN_SIG_IGN))
        return;
    sigset_t host;
    signal_set_to_host(signal_bit(number), &host);
    if (sigtimedwait(&host, nullptr, &(struct timespec){}) > 0)
        count_signal(number);
}

void signal_filters_update(struct kqueue *queue) {
    sigset_t host;
    sigpending(&host);
    darwin_sigset_t blocked = signal_set_to_darwin(&host);
    struct knote *knote;
    TAILQ_FOREACH(knote, &queue->signals, filter_link) {
        int number = knote->registered.ident;
        if (blocked & signal_bit(number))
            count_if_blocked(number);
        knote_set_active(queue, knote, counts[number] != knote->signals_seen);
    }
}

static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (change->ident == 0 || change->ident >= DARWIN_NSIG)
        return DARWIN_EINVAL;
    int number = change->ident;
    pthread_once(&once, register_fork_handler);
    knote->signals_seen = counts[number];
    pthread_mutex_lock(&lock);
    int error = listen_for_signals(queue);
    if (!error && watchers[number]++ == 0)
        set_watched(number, true);
    pthread_mutex_unlock(&lock);
    if (error)
        return error;
    knote->registered.flags |= DARWIN_EV_CLEAR;
    TAILQ_INSERT_TAIL(&queue->signals, knote, filter_link);
    return 0;
}

static void detach(struct kqueue *queue, struct knote *knote) {
    int number = knote->registered.ident;
    TAILQ_REMOVE(&queue->signals, knote, filter_link);
    pthread_mutex_lock(&lock);
    if (--watchers[number] == 0)
        set_watched(number, false);
    pthread_mutex_unlock(&lock);
}

static bool collect(struct kqueue *, struct knote *knote, [[maybe_unused]] uint32_t host_events,
                    kevent_record *event) {
    event->data = counts[event->ident] - knote->signals_seen;
    knote->signals_seen += event->data;
    return event->data;
}

const struct filter signal_filter = {attach, nullptr, detach, collect};
