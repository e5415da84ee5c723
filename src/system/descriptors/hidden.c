// Our own descriptors live above the program's: beyond its soft limit if the hard one leaves room,
// so that they use up none of its allowance.
#include "system/descriptors/descriptors.h"

#include "system/descriptors/host.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <unistd.h>

// Darwin's OPEN_MAX. Going higher would only enlarge the kernel's table, which each fork copies.
enum { PREFERRED_FLOOR = 10240 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sigset_t mask_before_lock;
static struct hidden_descriptor *all_hidden;

static void register_fork_handlers();

// A signal handler may call dup2 or fork, which come here.
static void enter() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    pthread_once(&once, register_fork_handlers);
    pthread_mutex_lock(&lock);
    mask_before_lock = previous;
}

static void leave() {
    sigset_t previous = mask_before_lock;
    pthread_mutex_unlock(&lock);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

static void release_number(int number) {
    descriptor_set_mark(number, DESCRIPTOR_HIDDEN, false);
    close_after(number, 0);
}

static void discard(struct hidden_descriptor *hidden) {
    *hidden->link = hidden->next;
    if (hidden->next)
        hidden->next->link = hidden->link;
    release_number(atomic_exchange(&hidden->number, 0));
}

static void leave_in_child() {
    for (struct hidden_descriptor *hidden = all_hidden; hidden; hidden = hidden->next)
        if (hidden->closes_on_fork)
            discard(hidden);
    leave();
}

static void register_fork_handlers() { pthread_atfork(enter, leave, leave_in_child); }

int descriptors_exchange_limit(const struct rlimit *limit, struct rlimit *old) {
    enter();
    int result = prlimit(0, RLIMIT_NOFILE, limit, old);
    leave();
    return result;
}

// The program may raise its soft limit later, so this goes as far towards the preferred floor as
// the hard limit allows.
static int copy_beyond_soft_limit(int descriptor, const struct rlimit *limit) {
    struct rlimit raised = {limit->rlim_max, limit->rlim_max};
    if (limit->rlim_cur == limit->rlim_max || setrlimit(RLIMIT_NOFILE, &raised) != 0)
        return -1;
    rlim_t halfway = limit->rlim_cur + (limit->rlim_max - limit->rlim_cur) / 2;
    int floor = halfway < PREFERRED_FLOOR ? halfway : PREFERRED_FLOOR;
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, floor);
    setrlimit(RLIMIT_NOFILE, limit);
    return copy;
}

static int copy_just_below(int descriptor, int ceiling) {
    for (int room = 16; room < 2 * ceiling; room *= 2) {
        int floor = ceiling - room > STDERR_FILENO ? ceiling - room : STDERR_FILENO + 1;
        int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, floor);
        if (copy >= 0)
            return copy;
    }
    errno = EMFILE;
    return -1;
}

static int copy_out_of_sight(int descriptor) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int copy = limit.rlim_cur > PREFERRED_FLOOR
                   ? fcntl(descriptor, F_DUPFD_CLOEXEC, PREFERRED_FLOOR)
                   : copy_beyond_soft_limit(descriptor, &limit);
    if (copy < 0)
        copy = copy_just_below(descriptor, limit.rlim_cur);
    descriptor_set_mark(copy, DESCRIPTOR_HIDDEN, true);
    return copy;
}

void descriptors_prepare_for_threads() {
    if (!__libc_single_threaded)
        return;
    int error = errno;
    enter();
    // Closing a copy of one of the program's descriptors would release its locks on that file.
    int any = eventfd(0, EFD_CLOEXEC);
    release_number(copy_out_of_sight(any));
    close(any);
    leave();
    errno = error;
}

bool descriptor_hide(struct hidden_descriptor *hidden, int descriptor) {
    if (descriptor < 0)
        return false;
    enter();
    int copy = copy_out_of_sight(descriptor);
    close_after(descriptor, 0);
    if (copy >= 0) {
        hidden->number = copy;
        hidden->next = all_hidden;
        hidden->link = &all_hidden;
        if (all_hidden)
            all_hidden->link = &hidden->next;
        all_hidden = hidden;
    }
    leave();
    return copy >= 0;
}

void descriptor_close_hidden(struct hidden_descriptor *hidden) {
    if (!hidden->number)
        return;
    enter();
    discard(hidden);
    leave();
}

bool descriptor_move_hidden(int number) {
    enter();
    struct hidden_descriptor *hidden = all_hidden;
    while (hidden && hidden->number != number)
        hidden = hidden->next;
    int copy = hidden ? copy_out_of_sight(number) : 0;
    if (copy > 0)
        release_number(atomic_exchange(&hidden->number, copy));
    leave();
    return copy >= 0;
}
