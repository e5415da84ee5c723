// How a thread starts, ends and is joined.
#include "arch/arch.h"
#include "mydyld/system.h"
#include "system/descriptors/descriptors.h"
#include "system/signals/signals.h"
#include "system/signals/startup.h"
#include "system/threads/port_name.h"
#include "system/threads/startup.h"
#include "system/threads/thread.h"

#include <sys/syscall.h>
#include <unistd.h>

enum { THREAD_SIGNATURE = 0x54485244 }; // "THRD"

enum thread_kind { ORDINARY_THREAD, SUSPENDED_THREAD, HELPER_THREAD };

thread_local struct thread *current_thread;
thread_local void **thread_slots;

static struct thread first_thread, *main_thread;
static void (*start_hook)();
static _Atomic unsigned living_count; // helpers aside
static _Atomic bool is_threaded;

// A detached thread cannot free the stack that it runs on, so it leaves that to the next to end.
static struct thread *_Atomic last_detached;

void thread_use_slots(void **slots) {
    thread_slots = slots;
    arch_set_thread_slots(slots);
}

void threads_set_start_hook(void (*hook)()) { start_hook = hook; }

// The host's id is read out of the thread's CPU clock, which is the kernel's own encoding of it, so
// that the creator need not wait for the thread to run.
static void identify(struct thread *thread) {
    clockid_t clock;
    pthread_getcpuclockid(thread->host, &clock);
    thread->signature = THREAD_SIGNATURE;
    thread->host_id = ~(clock >> 3);
    thread->port = mach_name_of_thread(thread->host_id);
    thread->slots[THREAD_SLOT_SELF] = thread;
    thread->slots[THREAD_SLOT_PORT] = (void *)(uintptr_t)thread->port;
}

static void become(struct thread *thread) {
    current_thread = thread;
    thread->slots[THREAD_SLOT_ERRNO] = &errno;
    thread_use_slots(thread->slots);
}

static void become_only_thread(struct thread *thread) {
    identify(thread);
    main_thread = thread;
    living_count = 1;
    registry_start_with(thread);
}

// The other threads' memory stays mapped: the program may still point into their stacks.
static void enter_fork_child() {
    struct thread *self = current_thread;
    self->port_before_fork = self->port;
    self->joiner = nullptr;
    self->suspend_count = 0;
    self->cancel_requested = false;
    last_detached = nullptr;
    thread_forget_spare_memory();
    become_only_thread(self);
    signals_enter_fork_child();
    if (start_hook)
        start_hook();
}

void threads_adopt_main_thread() {
    const struct loader_program *program = loader_program();
    first_thread.host = pthread_self();
    first_thread.stack =
        (struct stretch){(char *)program->stack_top - program->stack_size, program->stack_size};
    first_thread.scheduling =
        (struct scheduling){DARWIN_SCHED_OTHER, DEFAULT_PRIORITY, MAIN_QOS_CLASS};
    first_thread.can_take_signals = true;
    become(&first_thread);
    become_only_thread(&first_thread);
    // Ahead of the rest of libSystem's handlers, which rely on threads and signals.
    pthread_atfork(nullptr, nullptr, enter_fork_child);
}

[[noreturn]] static void run_routine(void *argument) {
    struct thread *self = argument;
    signals_set_mask(self->first_mask);
    darwin_pthread_exit(self->routine(self->argument));
}

// Darwin's pthread_exit unwinds nothing, so the way back to the host's stack is a plain jump.
static void *run_host_thread(void *argument) {
    struct thread *self = argument;
    become(self);
    signals_enter_thread(self->memory.signal_stack.start);
    self->can_take_signals = true;
    futex_wait_while(&self->may_start, false);
    if (start_hook)
        start_hook();

    jmp_buf way_out;
    self->way_out = &way_out;
    if (_setjmp(way_out) == 0)
        arch_call_on_stack((void *)((uintptr_t)(self->stack.start + self->stack.size) & -16),
                           run_routine, self);
    return nullptr;
}

// The thread starts with the program's signals blocked, since it is not ready for a handler.
static bool start_host_thread(struct thread *thread) {
    descriptors_prepare_for_threads();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    struct stretch stack = thread->memory.host_stack;
    int error = pthread_attr_setstack(&attributes, stack.start, stack.size);
    darwin_sigset_t mask = signals_exchange_mask(EVERY_SIGNAL);
    thread->first_mask = thread->is_helper ? EVERY_SIGNAL : mask;
    if (!error)
        error = pthread_create(&thread->host, &attributes, run_host_thread, thread);
    signals_set_mask(mask);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

static struct thread *new_thread(const struct thread_attributes *attributes) {
    char *own_stack = attributes->stack_top;
    struct thread *thread =
        thread_allocate(own_stack ? 0 : attributes->stack_size, attributes->guard_size);
    if (!thread)
        return nullptr;
    thread->stack =
        own_stack ? (struct stretch){own_stack - attributes->stack_size, attributes->stack_size}
                  : thread->memory.program_stack;
    thread->scheduling = attributes->scheduling;
    thread->is_detached = attributes->detach_state == DARWIN_PTHREAD_CREATE_DETACHED;
    return thread;
}

static void enlist(struct thread *thread, enum thread_kind kind) {
    is_threaded = true;
    living_count++;
    registry_lock();
    registry_add(thread);
    if (kind == SUSPENDED_THREAD)
        thread_suspend_other(thread);
    registry_unlock();
}

static int create(struct thread **created, const struct thread_attributes *attributes,
                  void *(*routine)(void *), void *argument, enum thread_kind kind) {
    struct thread_attributes defaults;
    darwin_pthread_attr_init(&defaults);
    if (attributes && attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    struct thread *thread = new_thread(attributes ? attributes : &defaults);
    if (!thread)
        return DARWIN_EAGAIN;
    thread->routine = routine;
    thread->argument = argument;
    if (kind == HELPER_THREAD)
        thread->is_helper = thread->is_detached = true;
    if (!start_host_thread(thread)) {
        thread_free(thread);
        return DARWIN_EAGAIN;
    }
    identify(thread);
    if (kind != HELPER_THREAD)
        enlist(thread, kind);
    *created = thread;
    futex_publish(&thread->may_start, true);
    return 0;
}

int darwin_pthread_create(struct thread **created, const struct thread_attributes *attributes,
                          void *(*routine)(void *), void *argument) {
    return create(created, attributes, routine, argument, ORDINARY_THREAD);
}

int darwin_pthread_create_suspended_np(struct thread **created,
                                       const struct thread_attributes *attributes,
                                       void *(*routine)(void *), void *argument) {
    return create(created, attributes, routine, argument, SUSPENDED_THREAD);
}

int threads_start_helper(void *(*routine)(void *), void *argument) {
    struct thread *helper;
    return create(&helper, nullptr, routine, argument, HELPER_THREAD);
}

// Frees a thread that has ended and is in no list.
static void reap(struct thread *thread) {
    if (thread && thread != &first_thread) {
        pthread_join(thread->host, nullptr);
        thread_free(thread);
    }
}

static void run_exit_handlers(struct thread *self) {
    for (struct cleanup_handler *handler; (handler = self->cleanup_stack);) {
        self->cleanup_stack = handler->next;
        handler->routine(handler->argument);
    }
    loader_run_thread_local_destructors();
    thread_run_key_destructors();
    loader_run_thread_local_destructors(); // those that a key's destructor has just registered
}

void darwin_pthread_exit(void *result) {
    struct thread *self = current_thread;
    self->is_exiting = true;
    self->result = result;
    run_exit_handlers(self);
    if (!self->is_helper && --living_count == 0)
        darwin_exit(0);
    signals_set_mask(EVERY_SIGNAL);
    loader_free_thread_locals();

    registry_lock();
    bool is_detached = self->is_detached;
    if (is_detached && !self->is_helper)
        registry_remove(self);
    self->has_ended = true;
    bool is_awaited = self->joiner;
    registry_unlock();

    if (is_awaited)
        futex_publish(&self->has_ended, true);
    if (is_detached)
        reap(atomic_exchange(&last_detached, self));
    if (self->way_out)
        _longjmp(*self->way_out, 1);
    for (;;)
        syscall(SYS_exit, 0);
}

// Needs the registry's lock.
static int check_joinable(const struct thread *thread) {
    if (!registry_has(thread))
        return DARWIN_ESRCH;
    return thread->is_detached || thread->joiner ? DARWIN_EINVAL : 0;
}

int darwin_pthread_join(struct thread *thread, void **result) {
    struct thread *self = current_thread;
    registry_lock();
    int error = check_joinable(thread);
    if (!error && (thread == self || self->joiner == thread))
        error = DARWIN_EDEADLK;
    if (!error)
        thread->joiner = self;
    registry_unlock();
    if (error)
        return error;

    while (!thread->has_ended && !thread_is_being_cancelled())
        futex_wait(&thread->has_ended, false, FUTEX_IN_PROCESS, nullptr);

    registry_lock();
    bool has_ended = thread->has_ended;
    thread->joiner = nullptr;
    if (has_ended)
        registry_remove(thread);
    registry_unlock();
    if (!has_ended)
        darwin_pthread_exit(DARWIN_PTHREAD_CANCELED);
    if (result)
        *result = thread->result;
    reap(thread);
    return 0;
}

int darwin_pthread_detach(struct thread *thread) {
    registry_lock();
    int error = check_joinable(thread);
    bool has_ended = !error && thread->has_ended;
    if (has_ended)
        registry_remove(thread);
    else if (!error)
        thread->is_detached = true;
    registry_unlock();
    if (has_ended)
        reap(thread);
    return error;
}

struct thread *darwin_pthread_self() { return current_thread; }
struct thread *darwin_pthread_main_thread_np() { return main_thread; }
int darwin_pthread_main_np() { return current_thread == main_thread; }
int darwin_pthread_is_threaded_np() { return is_threaded; }
int darwin_pthread_self_is_exiting_np() { return current_thread->is_exiting; }
