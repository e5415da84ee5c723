// A post from another process reaches each kind of registration.
#include "check.h"

#include <arpa/inet.h>
#include <dispatch/dispatch.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// The SDK has no notify.h.
enum { NOTIFY_STATUS_INVALID_TOKEN = 2 };
uint32_t notify_post(const char *name);
uint32_t notify_register_check(const char *name, int *token);
uint32_t notify_register_signal(const char *name, int signal, int *token);
uint32_t notify_register_file_descriptor(const char *name, int *descriptor, int flags, int *token);
uint32_t notify_register_dispatch(const char *name, int *token, dispatch_queue_t, void (^)(int));
uint32_t notify_check(int token, int *was_posted);
uint32_t notify_set_state(int token, uint64_t state);
uint32_t notify_get_state(int token, uint64_t *state);
uint32_t notify_cancel(int token);
bool notify_is_valid_token(int token);

static int was_posted(int token) {
    int answer;
    CHECK_EQUAL(notify_check(token, &answer), 0);
    return answer;
}

int main() {
    char name[64];
    snprintf(name, sizeof name, "test.notify.%d", getpid());
    int checked, piped, signalled, dispatched, descriptor, status;
    sigset_t signals = sigmask(SIGUSR1);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    dispatch_semaphore_t called = dispatch_semaphore_create(0);
    CHECK_EQUAL(notify_register_check(name, &checked), 0);
    CHECK_EQUAL(notify_register_file_descriptor(name, &descriptor, 0, &piped), 0);
    CHECK_EQUAL(notify_register_signal(name, SIGUSR1, &signalled), 0);
    CHECK_EQUAL(notify_register_dispatch(name, &dispatched, dispatch_get_global_queue(0, 0),
                                         ^(int token) {
                                             dispatch_semaphore_signal(called);
                                         }),
                0);
    CHECK(was_posted(checked));
    CHECK(!was_posted(checked));

    if (fork() == 0) {
        CHECK(!notify_is_valid_token(checked));
        _exit(notify_register_check(name, &checked) || notify_set_state(checked, 42) ||
              notify_post(name));
    }
    CHECK(wait(&status) > 0 && status == 0);
    uint32_t token;
    uint64_t state;
    CHECK(was_posted(checked) && notify_get_state(checked, &state) == 0 && state == 42);
    CHECK(read(descriptor, &token, sizeof token) == sizeof token && ntohl(token) == piped);
    CHECK(sigwait(&signals, &status) == 0 && status == SIGUSR1);
    CHECK_EQUAL(dispatch_semaphore_wait(called, DISPATCH_TIME_FOREVER), 0);

    CHECK(notify_cancel(piped) == 0 && notify_cancel(checked) == 0);
    CHECK(notify_cancel(signalled) == 0 && notify_cancel(dispatched) == 0);
    CHECK_FAILS(close(descriptor), EBADF);
    CHECK_EQUAL(notify_cancel(piped), NOTIFY_STATUS_INVALID_TOKEN);
}
