// What a program can ask about a thread.
#include "system/threads/thread.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

// The caller's own handle needs no lock, so a signal handler or an allocator can ask about it.
static bool is_valid(const struct thread *thread) {
    if (thread == current_thread)
        return true;
    registry_lock();
    bool is_known = registry_has(thread);
    registry_unlock();
    return is_known;
}

int darwin_pthread_equal(const struct thread *one, const struct thread *other) {
    return one == other;
}

int darwin_pthread_threadid_np(struct thread *thread, uint64_t *id) {
    thread = thread ? thread : current_thread;
    if (!id)
        return DARWIN_EINVAL;
    if (!is_valid(thread))
        return DARWIN_ESRCH;
    *id = thread->host_id;
    return 0;
}

uint32_t darwin_pthread_mach_thread_np(struct thread *thread) {
    return is_valid(thread) ? thread->port : 0;
}

struct thread *darwin_pthread_from_mach_thread_np(uint32_t port) {
    registry_lock();
    struct thread *thread = registry_find_port(port);
    registry_unlock();
    return thread;
}

// Both return the error number in place of the answer, as Darwin's do.
void *darwin_pthread_get_stackaddr_np(struct thread *thread) {
    return is_valid(thread) ? thread->stack.start + thread->stack.size : (void *)DARWIN_ESRCH;
}

size_t darwin_pthread_get_stacksize_np(struct thread *thread) {
    return is_valid(thread) ? thread->stack.size : DARWIN_ESRCH;
}

int darwin_pthread_setname_np(const char *name) {
    struct thread *self = current_thread;
    name = name ? name : "";
    size_t length = strlen(name);
    if (length >= sizeof self->name)
        return DARWIN_ENAMETOOLONG;
    registry_lock();
    memcpy(self->name, name, length + 1);
    registry_unlock();
    // On Linux the main thread's name is the process's, which Darwin leaves alone.
    if (!darwin_pthread_main_np())
        prctl(PR_SET_NAME, name);
    return 0;
}

int darwin_pthread_getname_np(const struct thread *thread, char *name, size_t size) {
    registry_lock();
    bool is_known = registry_has(thread);
    if (is_known)
        snprintf(name, size, "%s", thread->name);
    registry_unlock();
    return is_known ? 0 : DARWIN_ESRCH;
}

int darwin_pthread_cpu_number_np(size_t *number) {
    int cpu = sched_getcpu();
    if (cpu < 0)
        return errno_to_darwin(errno);
    *number = cpu;
    return 0;
}
