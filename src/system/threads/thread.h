// A thread's record, and what the files of this folder share.
#pragma once

#include "system/core/errors.h"
#include "system/signals/abi.h"
#include "system/threads/futex.h"
#include "system/threads/threads.h"

#include <pthread.h>
#include <setjmp.h>

// Darwin keeps the slots below the first key for its own libraries.
enum { FIRST_KEY = 256, SLOT_COUNT = FIRST_KEY + DARWIN_PTHREAD_KEYS_MAX };

// Signals of our own, which the program has no name for. Neither is ever blocked for long.
#define SUSPEND_SIGNAL SIGRTMIN
#define CANCEL_SIGNAL (SIGRTMIN + 1)

// What pthread_cleanup_push builds on the stack.
struct cleanup_handler {
    void (*routine)(void *);
    void *argument;
    struct cleanup_handler *next;
};

// Only hints: a program reads back what it set.
struct scheduling {
    int policy, priority;
    unsigned qos_class;
    int relative_priority;
};

enum { LOWEST_PRIORITY = 15, DEFAULT_PRIORITY = 31, HIGHEST_PRIORITY = 47 };

// What a program that is started from a terminal gets.
enum { MAIN_QOS_CLASS = DARWIN_QOS_CLASS_USER_INTERACTIVE };

struct thread_attributes {
    long signature;
    char *stack_top; // if the program brings the stack
    size_t stack_size, guard_size;
    struct scheduling scheduling;
    int detach_state, inheritance;
};

// "THDA": only the attributes' own functions look at it.
enum { ATTRIBUTES_SIGNATURE = 0x54484441 };

struct stretch {
    char *start;
    size_t size;
};

// One mapping holds all that a thread has, its record included. The main thread has none.
struct thread_memory {
    struct stretch mapping, signal_stack, program_stack, host_stack;
    size_t guard_size;
};

// Fields that every launch sets come first, so that the main thread touches one page.
struct thread {
    // pthread_cleanup_push is a macro, and knows where these two are.
    long signature;
    struct cleanup_handler *cleanup_stack;

    // Guarded by the registry's lock.
    struct thread *older, *newer;
    struct thread *joiner;
    bool is_detached, is_helper;
    struct scheduling scheduling;
    char name[64];

    pthread_t host;
    pid_t host_id;
    uint32_t port, port_before_fork;
    struct thread_memory memory;
    struct stretch stack; // what the program's code runs on

    void *(*routine)(void *);
    void *argument, *result;
    darwin_sigset_t first_mask;
    futex_word may_start, has_ended;
    _Atomic bool can_take_signals;
    bool is_exiting;
    jmp_buf *way_out;

    _Atomic bool cancel_requested, cancel_disabled, in_cancellation_point, was_interrupted;
    bool cancel_asynchronous;

    unsigned suspend_count;
    futex_word is_parked;
    struct darwin_mcontext *parked_registers;
    void (*_Atomic errand)(); // to do on being resumed

    void *slots[SLOT_COUNT];
};

extern thread_local struct thread *current_thread;

// A thread that has only just been created would run a handler without knowing who it is.
static inline void thread_await_readiness(const struct thread *thread) {
    while (!thread->can_take_signals)
        sched_yield();
}

// registry.c: the threads that a pthread_t can name, alive or waiting to be joined. The lock holds
// off the program's signal handlers, and all else here needs it.
void registry_lock();
void registry_unlock();
void registry_add(struct thread *thread);
void registry_remove(struct thread *thread);
struct thread *registry_oldest();
bool registry_has(const struct thread *thread);
struct thread *registry_find_port(uint32_t port); // among the living
void registry_start_with(struct thread *only);    // needs no lock

// memory.c
struct thread *thread_allocate(size_t stack_size, size_t guard_size);
void thread_free(struct thread *thread);
void thread_forget_spare_memory();

// attributes.c
int darwin_pthread_attr_init(struct thread_attributes *attributes);

// scheduling.c
bool is_scheduling_policy(int policy);

// keys.c
void thread_run_key_destructors();

// cancel.c
void darwin_pthread_testcancel();

// suspend.c: needs the registry's lock, and a thread other than the caller.
void thread_suspend_other(struct thread *thread);
