// What threads offer the rest of libSystem. A thread that runs any of the program's code must come
// from darwin_pthread_create. Functions that return an int return 0 or a Darwin error number.
#pragma once

#include "system/threads/abi.h"

#include <stddef.h>
#include <sys/types.h>

struct thread; // what a pthread_t points at
struct thread_attributes;
struct darwin_mcontext;

struct thread *darwin_pthread_self();
int darwin_pthread_create(struct thread **created, const struct thread_attributes *attributes,
                          void *(*routine)(void *), void *argument);
int darwin_pthread_join(struct thread *thread, void **result);
int darwin_pthread_detach(struct thread *thread);
[[noreturn]] void darwin_pthread_exit(void *result); // from any stack, even in a signal handler
int darwin_pthread_main_np();
int darwin_pthread_is_threaded_np();
int darwin_pthread_threadid_np(struct thread *thread, uint64_t *id);
uint32_t darwin_pthread_mach_thread_np(struct thread *thread);
void *darwin_pthread_get_stackaddr_np(struct thread *thread); // the top
size_t darwin_pthread_get_stacksize_np(struct thread *thread);
unsigned darwin_qos_class_self();
unsigned darwin_qos_class_main();

int darwin_pthread_key_create(darwin_pthread_key_t *key, void (*destructor)(void *));
void *darwin_pthread_getspecific(darwin_pthread_key_t key);
int darwin_pthread_setspecific(darwin_pthread_key_t key, const void *value);

void darwin_os_unfair_lock_lock(_Atomic uint32_t *lock);
void darwin_os_unfair_lock_unlock(_Atomic uint32_t *lock);

// These return -1 and set errno, unless the operation asks for a negated error number.
int darwin___ulock_wait(uint32_t operation, void *address, uint64_t value, uint32_t microseconds);
int darwin___ulock_wait2(uint32_t operation, void *address, uint64_t value, uint64_t nanoseconds,
                         uint64_t unused);
int darwin___ulock_wake(uint32_t operation, void *address, uint64_t thread_port);

// Starts a detached thread for libSystem's own work. It takes none of the program's signals, is in
// no list of threads, and does not keep the process alive once the program's threads have ended.
int threads_start_helper(void *(*routine)(void *), void *argument);

// Every thread that starts from now on, and the child of each fork, calls `hook` first.
void threads_set_start_hook(void (*hook)());

// The caller calls `function` now, and every other thread, in a signal handler, before it runs on.
void threads_run_on_each(void (*function)());

// An export is a cancellation point if it has a $NOCANCEL twin: its adapter passes the arguments
// and the function here. The function itself need only fail with EINTR when it is interrupted.
typedef long thread_blocking_call(long, long, long, long, long, long);
long thread_call_cancellable(long a, long b, long c, long d, long e, long f,
                             thread_blocking_call *function);

// For a function that waits on after EINTR: whether it should fail with it instead.
bool thread_is_being_cancelled();

// ---- Slots: the array of pointers that programs reach without a call. Key N is slot N.

enum { THREAD_SLOT_SELF, THREAD_SLOT_ERRNO, THREAD_SLOT_REPLY_PORT, THREAD_SLOT_PORT };

// On x86_64 %gs points at the slots. On arm64 `mrs xN, tpidrro_el0` is to become
// `mrs xN, tpidr_el0; ldr xN, [xN, #OFFSET]`, where OFFSET is the same for every thread.
extern thread_local void **thread_slots;

static inline ptrdiff_t thread_slots_pointer_offset() {
    return (char *)&thread_slots - (char *)__builtin_thread_pointer();
}

// Points this thread's slot register elsewhere, for a runtime that brings its own slots.
void thread_use_slots(void **slots);

// ---- Threads as Mach sees them. An unknown port gives ESRCH.

struct thread_description {
    struct thread *handle;
    pid_t host_id;
    unsigned suspend_count;
    int policy, priority;
    char name[64];
};

// Returns how many threads are alive, which may be more than `capacity`. The oldest comes first.
size_t threads_list_ports(uint32_t *ports, size_t capacity);
int threads_describe(uint32_t port, struct thread_description *description);

// Suspensions are counted. Resuming a thread that is not suspended gives EINVAL.
int threads_suspend(uint32_t port);
int threads_resume(uint32_t port);

// A running thread is stopped for the moment. The caller cannot set its own registers: EINVAL.
int threads_get_registers(uint32_t port, struct darwin_mcontext *registers);
int threads_set_registers(uint32_t port, const struct darwin_mcontext *registers);
