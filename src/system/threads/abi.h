// Darwin's pthread constants, and the room that each of its opaque objects has.
// sdk: pthread.h pthread/qos.h limits.h os/lock.h os/clock.h
#pragma once

#include <stdint.h>

typedef long darwin_pthread_attr_t[8];
typedef long darwin_pthread_cond_t[6];
typedef long darwin_pthread_condattr_t[2];
typedef long darwin_pthread_mutex_t[8];
typedef long darwin_pthread_mutexattr_t[2];
typedef long darwin_pthread_once_t[2];
typedef long darwin_pthread_rwlock_t[25];
typedef long darwin_pthread_rwlockattr_t[3];
typedef unsigned long darwin_pthread_key_t;

struct darwin_sched_param {
    int sched_priority_;
    char unchecked[4];
};

// All that a static initializer sets is one of these, in the object's first word.
enum {
    DARWIN__PTHREAD_MUTEX_SIG_init = 0x32AAABA7,
    DARWIN__PTHREAD_ERRORCHECK_MUTEX_SIG_init = 0x32AAABA1,
    DARWIN__PTHREAD_RECURSIVE_MUTEX_SIG_init = 0x32AAABA2,
    DARWIN__PTHREAD_FIRSTFIT_MUTEX_SIG_init = 0x32AAABA3,
    DARWIN__PTHREAD_COND_SIG_init = 0x3CB0B1BB,
    DARWIN__PTHREAD_ONCE_SIG_init = 0x30B1BCBA,
    DARWIN__PTHREAD_RWLOCK_SIG_init = 0x2DA8B3B4,
};

enum {
    DARWIN_PTHREAD_CREATE_JOINABLE = 1,
    DARWIN_PTHREAD_CREATE_DETACHED = 2,
    DARWIN_PTHREAD_INHERIT_SCHED = 1,
    DARWIN_PTHREAD_EXPLICIT_SCHED = 2,
    DARWIN_PTHREAD_SCOPE_SYSTEM = 1,
    DARWIN_PTHREAD_SCOPE_PROCESS = 2,
    DARWIN_PTHREAD_PROCESS_SHARED = 1,
    DARWIN_PTHREAD_PROCESS_PRIVATE = 2,

    DARWIN_PTHREAD_CANCEL_DISABLE = 0,
    DARWIN_PTHREAD_CANCEL_ENABLE = 1,
    DARWIN_PTHREAD_CANCEL_ASYNCHRONOUS = 0,
    DARWIN_PTHREAD_CANCEL_DEFERRED = 2,

    DARWIN_PTHREAD_MUTEX_NORMAL = 0,
    DARWIN_PTHREAD_MUTEX_ERRORCHECK = 1,
    DARWIN_PTHREAD_MUTEX_RECURSIVE = 2,
    DARWIN_PTHREAD_MUTEX_POLICY_FAIRSHARE_NP = 1,
    DARWIN_PTHREAD_MUTEX_POLICY_FIRSTFIT_NP = 3,
    DARWIN_PTHREAD_PRIO_NONE = 0,
    DARWIN_PTHREAD_PRIO_PROTECT = 2,

    DARWIN_PTHREAD_DESTRUCTOR_ITERATIONS = 4,
    DARWIN_PTHREAD_KEYS_MAX = 512,

    DARWIN_SCHED_OTHER = 1,
    DARWIN_SCHED_RR = 2,
    DARWIN_SCHED_FIFO = 4,
};

#define DARWIN_PTHREAD_CANCELED ((void *)1)

enum {
    DARWIN_QOS_CLASS_UNSPECIFIED = 0x00,
    DARWIN_QOS_CLASS_BACKGROUND = 0x09,
    DARWIN_QOS_CLASS_UTILITY = 0x11,
    DARWIN_QOS_CLASS_DEFAULT = 0x15,
    DARWIN_QOS_CLASS_USER_INITIATED = 0x19,
    DARWIN_QOS_CLASS_USER_INTERACTIVE = 0x21,
    DARWIN_QOS_MIN_RELATIVE_PRIORITY = -15,
};

enum { DARWIN_OS_UNFAIR_LOCK_FLAG_ADAPTIVE_SPIN = 0x40000 };
enum { DARWIN_OS_CLOCK_MACH_ABSOLUTE_TIME = 32 };
