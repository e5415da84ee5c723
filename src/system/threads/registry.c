// The list of threads. Darwin answers a pthread_t that is no longer valid with ESRCH, so a handle
// is looked up here before it is followed.
#include "system/signals/signals.h"
#include "system/threads/thread.h"

#include <string.h>

static futex_word lock;
static struct thread *oldest, *newest;

void registry_lock() {
    signals_hold();
    futex_lock(&lock, FUTEX_IN_PROCESS);
}

void registry_unlock() {
    futex_unlock(&lock, FUTEX_IN_PROCESS);
    signals_release();
}

void registry_add(struct thread *thread) {
    thread->older = newest;
    thread->newer = nullptr;
    *(newest ? &newest->newer : &oldest) = thread;
    newest = thread;
}

void registry_remove(struct thread *thread) {
    *(thread->older ? &thread->older->newer : &oldest) = thread->newer;
    *(thread->newer ? &thread->newer->older : &newest) = thread->older;
}

void registry_start_with(struct thread *only) {
    atomic_init(&lock, FUTEX_UNLOCKED);
    newest = nullptr;
    registry_add(only);
}

struct thread *registry_oldest() { return oldest; }

// From both ends, since threads are mostly joined in the order of their creation or its reverse.
bool registry_has(const struct thread *thread) {
    for (const struct thread *up = oldest, *down = newest; up; up = up->newer, down = down->older)
        if (up == thread || down == thread)
            return true;
    return false;
}

struct thread *registry_find_port(uint32_t port) {
    for (struct thread *thread = oldest; thread; thread = thread->newer)
        if (thread->port == port && !thread->has_ended)
            return thread;
    return nullptr;
}

size_t threads_list_ports(uint32_t *ports, size_t capacity) {
    size_t count = 0;
    registry_lock();
    for (const struct thread *thread = oldest; thread; thread = thread->newer) {
        if (thread->has_ended)
            continue;
        if (count < capacity)
            ports[count] = thread->port;
        count++;
    }
    registry_unlock();
    return count;
}

int threads_describe(uint32_t port, struct thread_description *description) {
    registry_lock();
    struct thread *thread = registry_find_port(port);
    if (thread) {
        thread_await_readiness(thread);
        *description = (struct thread_description){
            .handle = thread,
            .host_id = thread->host_id,
            .suspend_count = thread->suspend_count,
            .policy = thread->scheduling.policy,
            .priority = thread->scheduling.priority,
        };
        memcpy(description->name, thread->name, sizeof description->name);
    }
    registry_unlock();
    return thread ? 0 : DARWIN_ESRCH;
}
