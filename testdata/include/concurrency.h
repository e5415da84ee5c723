// Helpers for the tests of threads and signals.
#pragma once

#include <check.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static inline pthread_t start(void *(*routine)(void *), void *argument) {
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, routine, argument), 0);
    return thread;
}

static inline void *finish(pthread_t thread) {
    void *result;
    CHECK_EQUAL(pthread_join(thread, &result), 0);
    return result;
}

static inline void run_together(int count, void *(*routine)(void *)) {
    pthread_t threads[16];
    for (long i = 0; i < count; i++)
        threads[i] = start(routine, (void *)i);
    for (int i = 0; i < count; i++)
        finish(threads[i]);
}

static inline pid_t start_child(void (*body)()) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        body();
        _exit(0);
    }
    return child;
}

// The exit status, or minus the signal.
static inline int finish_child(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) != child)
        CHECK_EQUAL(errno, EINTR);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

static inline int outcome_of(void (*body)()) { return finish_child(start_child(body)); }
