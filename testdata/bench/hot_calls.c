// The calls that programs make most.
#include "stopwatch.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/event.h>

static int watch(int fd) {
    struct kevent change = {fd, EVFILT_READ, EV_ADD};
    int queue = kqueue();
    kevent(queue, &change, 1, nullptr, 0, nullptr);
    return queue;
}

static int wait_for(int queue) { return kevent(queue, nullptr, 0, &(struct kevent){}, 1, nullptr); }
#else
#include <sys/epoll.h>

static int watch(int fd) {
    int queue = epoll_create1(0);
    epoll_ctl(queue, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN});
    return queue;
}

static int wait_for(int queue) { return epoll_wait(queue, &(struct epoll_event){}, 1, -1); }
#endif

thread_local long counter;
__attribute__((noinline)) static void count() { counter++; }
static void *nothing(void *argument) { return argument; }

int main() {
    // Real programs have threads, and both libraries take short cuts until there is one.
    pthread_t thread;
    pthread_create(&thread, nullptr, nothing, nullptr);
    pthread_join(thread, nullptr);

    static char from[4096], to[4096];
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    struct timespec now;
    struct stat status;
    int zero = open("/dev/zero", O_RDONLY), ends[2];
    FILE *in = fopen("/dev/zero", "r"), *out = fopen("/dev/null", "w");
    pipe(ends);
    int queue = watch(ends[0]);

    TIME("malloc and free", 5000000, free(malloc(16 + i % 256)));
    TIME("memcpy", 5000000, memcpy(to, from, 16 + i % 256));
    TIME("mutex lock and unlock", 5000000, pthread_mutex_lock(&mutex),
         pthread_mutex_unlock(&mutex));
    TIME("thread-local access", 20000000, count());
    TIME("clock_gettime", 1000000, clock_gettime(CLOCK_MONOTONIC, &now));
    TIME("read", 300000, read(zero, to, 64));
    TIME("stat", 100000, stat("/usr/lib", &status));
    TIME("printf", 300000, fprintf(out, "%ld %s %.2f\n", i, "text", 1.5));
    TIME("getc", 10000000, getc(in));
    TIME("kevent or epoll round trip", 50000, write(ends[1], to, 1), wait_for(queue),
         read(ends[0], to, 1));
    return 0;
}
