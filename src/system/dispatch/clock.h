// Dispatch times, and waiting for them. A deadline is in nanoseconds of CLOCK_MONOTONIC.
#pragma once

#include "system/time/nanoseconds.h"

#include <pthread.h>
#include <stdint.h>

constexpr uint64_t FOREVER = UINT64_MAX; // both as a dispatch time and as a deadline

// What a wait returns when its time is up: KERN_OPERATION_TIMED_OUT.
enum { TIMED_OUT = 49 };

uint64_t current_deadline();
uint64_t deadline_of(uint64_t dispatch_time);

// False once the deadline has passed.
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline);
