// Handlers that run when the program ends, or when the image that holds them is unloaded.
#include "mydyld/system.h"
#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/process/locks.h"
#include "system/process/process.h"

#include <stdlib.h>
#include <string.h>

struct exit_handler {
    void (*function)(void *);
    void *argument;
    const void *owner; // an address in the image whose unloading runs the handler
};

pthread_mutex_t process_locks[PROCESS_LOCK_COUNT]; // here, since every program exits

static struct exit_handler *handlers;
static size_t handler_count, handler_capacity;
static unsigned long changes; // tells a scan that the list moved while a handler ran

// The first few need no malloc: an allocator may itself call atexit when it is first used.
static bool make_room() {
    static struct exit_handler first_few[32];
    if (handler_count < handler_capacity)
        return true;
    size_t capacity = handlers ? 2 * handler_capacity : COUNT_OF(first_few);
    struct exit_handler *grown = handlers ? malloc(capacity * sizeof *grown) : first_few;
    if (!grown)
        return false;
    if (handlers)
        memcpy(grown, handlers, handler_count * sizeof *grown);
    if (handlers != first_few)
        free(handlers);
    handlers = grown;
    handler_capacity = capacity;
    return true;
}

int darwin___cxa_atexit(void (*function)(void *), void *argument, void *dso_handle) {
    process_lock(LOCK_EXIT_HANDLERS);
    bool has_room = make_room();
    if (has_room) {
        handlers[handler_count++] = (struct exit_handler){function, argument, dso_handle};
        changes++;
    }
    process_unlock(LOCK_EXIT_HANDLERS);
    return has_room ? 0 : darwin_fail(DARWIN_ENOMEM);
}

int darwin_atexit(void (*function)()) {
    return darwin___cxa_atexit((void (*)(void *))function, nullptr, function);
}

int darwin_atexit_b(const void *block) {
    struct block *copy = darwin__Block_copy(block);
    return copy ? darwin___cxa_atexit(copy->invoke, copy, copy->invoke)
                : darwin_fail(DARWIN_ENOMEM);
}

// No ranges stand for all of memory.
static bool is_within(const void *address, const struct address_range *ranges, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if ((uintptr_t)address - (uintptr_t)ranges[i].start < ranges[i].length)
            return true;
    return count == 0;
}

static struct exit_handler take_handler(size_t index) {
    struct exit_handler taken = handlers[index];
    handler_count--;
    memmove(&handlers[index], &handlers[index + 1], (handler_count - index) * sizeof taken);
    changes++;
    return taken;
}

// Runs the newest first, including any that a handler adds.
void darwin___cxa_finalize_ranges(const struct address_range *ranges, unsigned count) {
    process_lock(LOCK_EXIT_HANDLERS);
    for (size_t next = handler_count; next > 0;) {
        if (!is_within(handlers[--next].owner, ranges, count))
            continue;
        struct exit_handler handler = take_handler(next);
        unsigned long changes_before = changes;
        process_unlock(LOCK_EXIT_HANDLERS);
        handler.function(handler.argument);
        process_lock(LOCK_EXIT_HANDLERS);
        if (changes != changes_before)
            next = handler_count;
    }
    process_unlock(LOCK_EXIT_HANDLERS);
}

void darwin___cxa_finalize(const void *dso_handle) {
    darwin___cxa_finalize_ranges(&(struct address_range){dso_handle, 1}, dso_handle ? 1 : 0);
}

void darwin_exit(int status) {
    loader_run_thread_local_destructors();
    darwin___cxa_finalize(nullptr);
    exit(status);
}
