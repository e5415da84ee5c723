// A thread's memory, from low addresses to high:
//
//     guard | signal stack | guard | program stack | host stack | struct thread
//
// glibc starts the thread on the host stack and keeps its thread-locals there, so the program's
// stack has exactly the bounds that it is told, with the guard right below.
#include "arch/arch.h"
#include "system/signals/startup.h"
#include "system/threads/thread.h"

#include <string.h>
#include <sys/mman.h>

enum {
    HOST_STACK_SIZE = 256 << 10,
    // glibc's functions need more room than Darwin's, which only a small stack would notice.
    SMALL_STACK_SIZE = 256 << 10,
    SMALL_STACK_MARGIN = 64 << 10,
    SPARE_CAPACITY = 16,
    KEPT_STACK_SIZE = 64 << 10, // a spare stack gives the rest of its pages back
};

// The memory of ended threads, to save the next ones the mapping and the page faults. Guarded by
// the registry's lock.
static struct thread *spares[SPARE_CAPACITY];
static int spare_count;

static size_t whole_pages(size_t size) {
    return (size + DARWIN_PAGE_SIZE - 1) & -(size_t)DARWIN_PAGE_SIZE;
}

static char *end_of(struct stretch stretch) { return stretch.start + stretch.size; }

static struct thread *take_spare(size_t stack_size, size_t guard_size) {
    struct thread *found = nullptr;
    registry_lock();
    for (int i = spare_count - 1; i >= 0 && !found; i--) {
        const struct thread_memory *memory = &spares[i]->memory;
        if (memory->program_stack.size == stack_size && memory->guard_size == guard_size) {
            found = spares[i];
            spares[i] = spares[--spare_count];
        }
    }
    registry_unlock();
    if (found) {
        struct thread_memory memory = found->memory;
        memset(found, 0, sizeof *found);
        found->memory = memory;
    }
    return found;
}

static bool make_writable(char *start, const char *end) {
    return mprotect(start, end - start, PROT_READ | PROT_WRITE) == 0;
}

static struct thread *map_thread(size_t stack_size, size_t guard_size) {
    // Two pages to spare: the first guard, and what aligning to Darwin's page size may cost.
    size_t size = 2 * DARWIN_PAGE_SIZE + SIGNAL_STACK_SIZE + guard_size + stack_size +
                  HOST_STACK_SIZE + whole_pages(sizeof(struct thread));
    char *start = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (start == MAP_FAILED)
        return nullptr;

    struct thread_memory memory = {.mapping = {start, size}, .guard_size = guard_size};
    char *above_guard = (char *)whole_pages((uintptr_t)start) + DARWIN_PAGE_SIZE;
    memory.signal_stack = (struct stretch){above_guard, SIGNAL_STACK_SIZE};
    memory.program_stack = (struct stretch){end_of(memory.signal_stack) + guard_size, stack_size};
    memory.host_stack = (struct stretch){end_of(memory.program_stack), HOST_STACK_SIZE};
    if (!make_writable(memory.signal_stack.start, end_of(memory.signal_stack)) ||
        !make_writable(memory.program_stack.start, end_of(memory.mapping))) {
        munmap(start, size);
        return nullptr;
    }
    struct thread *thread = (struct thread *)end_of(memory.host_stack);
    thread->memory = memory;
    return thread;
}

struct thread *thread_allocate(size_t stack_size, size_t guard_size) {
    if (stack_size > SIZE_MAX / 4 || guard_size > SIZE_MAX / 4)
        return nullptr;
    stack_size = whole_pages(stack_size) + (stack_size < SMALL_STACK_SIZE ? SMALL_STACK_MARGIN : 0);
    guard_size = whole_pages(guard_size);
    struct thread *spare = take_spare(stack_size, guard_size);
    return spare ? spare : map_thread(stack_size, guard_size);
}

// A runtime may have put guard pages of its own on the stack; the next thread must not meet them.
static bool clean_stack(struct stretch stack) {
    madvise(stack.start, stack.size - KEPT_STACK_SIZE, MADV_DONTNEED);
    return make_writable(stack.start, end_of(stack));
}

void thread_free(struct thread *thread) {
    struct thread *unwanted = thread;
    if (clean_stack(thread->memory.program_stack)) {
        registry_lock();
        unwanted = spare_count == SPARE_CAPACITY ? spares[0] : nullptr;
        if (unwanted)
            memmove(spares, spares + 1, --spare_count * sizeof *spares);
        spares[spare_count++] = thread;
        registry_unlock();
    }
    if (unwanted)
        munmap(unwanted->memory.mapping.start, unwanted->memory.mapping.size);
}

void thread_forget_spare_memory() { spare_count = 0; }
