#include "system/mach/kernel.h"

#include "system/signals/signals.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sigset_t holder_mask;
static unsigned epoch;

// Small blocks are carved from chunks and then recycled; larger ones are mappings of their own.
enum { BLOCK_SIZE = 256, CHUNK_SIZE = 64 * 1024 };
static void *free_blocks;
static char *chunk_next, *chunk_end;

enum { STILL_WAITING = INT32_MAX };

static void start_afresh_in_child() {
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    free_blocks = chunk_next = chunk_end = nullptr;
    epoch++;
}

void kernel_lock() {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    pthread_mutex_lock(&lock);
    holder_mask = previous;
    if (!epoch) {
        epoch = 1;
        pthread_atfork(nullptr, nullptr, start_afresh_in_child);
    }
}

void kernel_unlock() {
    sigset_t previous = holder_mask;
    pthread_mutex_unlock(&lock);
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

unsigned kernel_epoch() { return epoch; }

static void *map_zeroes(size_t size) {
    int saved_errno = errno;
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = saved_errno;
    return memory == MAP_FAILED ? nullptr : memory;
}

void *kernel_allocate(size_t size) {
    if (size > BLOCK_SIZE)
        return map_zeroes(size);
    if (free_blocks) {
        void **block = free_blocks;
        free_blocks = *block;
        return memset(block, 0, BLOCK_SIZE);
    }
    if (chunk_next == chunk_end) {
        char *chunk = map_zeroes(CHUNK_SIZE);
        if (!chunk)
            return nullptr;
        chunk_next = chunk;
        chunk_end = chunk + CHUNK_SIZE;
    }
    chunk_next += BLOCK_SIZE;
    return chunk_next - BLOCK_SIZE;
}

void kernel_free(void *memory, size_t size) {
    if (size > BLOCK_SIZE) {
        munmap(memory, size);
    } else if (memory) {
        *(void **)memory = free_blocks;
        free_blocks = memory;
    }
}

static struct kernel_waiter **link_to(struct kernel_queue *queue,
                                      const struct kernel_waiter *waiter) {
    struct kernel_waiter **link = &queue->first;
    while (*link != waiter)
        link = &(*link)->next;
    return link;
}

// A waker may have come in the meantime, and then its result stands.
static void give_up(struct kernel_queue *queue, struct kernel_waiter *self,
                    darwin_kern_return_t result) {
    kernel_lock();
    if (self->result == STILL_WAITING) {
        *link_to(queue, self) = self->next;
        self->result = result;
    }
    kernel_unlock();
}

darwin_kern_return_t kernel_unlock_and_wait(struct kernel_queue *queue, uint64_t deadline) {
    if (deadline == 0)
        return kernel_leave(DARWIN_KERN_OPERATION_TIMED_OUT);
    struct kernel_waiter self = {.thread = gettid(), .result = STILL_WAITING};
    unsigned handled = signals_handled_count();
    *link_to(queue, nullptr) = &self;
    kernel_unlock();

    // Any handler aborts a Mach wait, and the host restarts only those that have no deadline.
    struct deadline until = {CLOCK_MONOTONIC, timespec_of_nanoseconds(deadline)};
    while (self.result == STILL_WAITING) {
        int error = futex_wait(&self.result, STILL_WAITING, FUTEX_IN_PROCESS, &until);
        if (error == ETIMEDOUT)
            give_up(queue, &self, DARWIN_KERN_OPERATION_TIMED_OUT);
        else if (signals_handled_count() != handled)
            give_up(queue, &self, DARWIN_KERN_ABORTED);
    }
    return self.result;
}

bool kernel_wake(struct kernel_queue *queue, pid_t thread, darwin_kern_return_t result) {
    struct kernel_waiter **link = &queue->first;
    while (*link && thread && (*link)->thread != thread)
        link = &(*link)->next;
    struct kernel_waiter *waiter = *link;
    if (!waiter)
        return false;
    *link = waiter->next;
    futex_publish(&waiter->result, result);
    return true;
}

void kernel_wake_all(struct kernel_queue *queue, darwin_kern_return_t result) {
    while (kernel_wake(queue, 0, result))
        continue;
}
