// A failed system call leaves -1 in all 64 bits of the register, whatever C declares.
#include "check.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/event.h>
#include <unistd.h>

typedef long raw_call(long, const void *, long, const void *, long, long, long, long);

static void check_each_fails(char *names, long first, const void *second, int error) {
    for (char *name; (name = strsep(&names, " "));) {
        raw_call *call = (raw_call *)dlsym(RTLD_DEFAULT, name);
        CHECK(call);
        errno = 0;
        long result = call(first, second, 0, second, 0, 0, 0, 0);
        if (result != -1 || (error && errno != error))
            CHECK_FAILED("%s gave %#lx, errno %d\n", name, result, errno);
    }
}

// kevent64's timeout is its seventh argument, which x86_64 passes on the stack.
static void check_stack_arguments_arrive() {
    struct kevent64_s event;
    int queue = kqueue();
    CHECK_EQUAL(kevent64(queue, nullptr, 0, &event, 1, 0, &(struct timespec){}), 0);
    CHECK_FAILS(kevent64(queue, nullptr, 0, &event, 1, 0, &(struct timespec){.tv_nsec = -1}),
                EINVAL);
}

int main() {
    static alignas(16) char buffer[4096];
    enum { CLOSED = 900 };
    check_each_fails((char[]){"close close$NOCANCEL dup fchdir fchmod fchown fcntl fcntl$NOCANCEL "
                              "fsync ftruncate kevent kevent64 listen shutdown"},
                     CLOSED, nullptr, EBADF);
    check_each_fails((char[]){"accept bind connect fstat fstatfs futimes getsockname getsockopt "
                              "ioctl setsockopt"},
                     CLOSED, buffer, 0);
    check_each_fails((char[]){"access chdir chmod chown execve mkdir mkfifo open open$NOCANCEL "
                              "rmdir truncate unlink utimes"},
                     (long)"missing/file", nullptr, ENOENT);
    check_each_fails((char[]){"getitimer getrlimit getrusage socket"}, 12345, buffer, 0);
    check_each_fails((char[]){"wait4"}, -1, nullptr, ECHILD);
    check_stack_arguments_arrive();
}
