// Dispatch times, and waiting for them. A deadline is in nanoseconds of CLOCK_MONOTONIC.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define FOREVER UINT64_MAX // both as a dispatch time and as a deadline
enum { NANOSECONDS_A_SECOND = 1000000000 };

// What a wait returns when its time is up: KERN_OPERATION_TIMED_OUT.
enum { TIMED_OUT = 49 };

uint64_t current_deadline(void);
uint64_t deadline_of(uint64_t dispatch_time);

static inline struct timespec deadline_to_host(uint64_t deadline) {
    return (struct timespec){deadline / NANOSECONDS_A_SECOND, deadline % NANOSECONDS_A_SECOND};
}

// False once the deadline has passed.
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline);
