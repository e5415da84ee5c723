#pragma once

#include "check.h"

#include <dispatch/dispatch.h>

static inline dispatch_time_t in_milliseconds(int count) {
    return dispatch_time(DISPATCH_TIME_NOW, count * (int64_t)NSEC_PER_MSEC);
}

// Gives up, rather than hang, long after any machine would have answered.
#define AWAIT(semaphore) CHECK_EQUAL(dispatch_semaphore_wait(semaphore, in_milliseconds(20000)), 0)

#define GLOBAL_QUEUE dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0)
