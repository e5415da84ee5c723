// Dispatch blocks: blocks that can be cancelled and waited for.
#include "system/blocks/blocks.h"
#include "system/dispatch/queue.h"

enum { BARRIER = 0x1, KNOWN_FLAGS = 0x3f };

struct dispatch_block {
    struct block header;
    const void *body;
    unsigned long flags;
    struct group *not_yet_run;
    _Atomic bool is_cancelled, has_run;
};

void call_block(void *block) { block_call(block); }

void call_and_release_block(void *block) {
    block_call(block);
    darwin__Block_release(block);
}

static void mark_as_run(struct dispatch_block *block) {
    if (!atomic_exchange(&block->has_run, true))
        darwin_dispatch_group_leave(block->not_yet_run);
}

static void invoke(struct dispatch_block *block) {
    if (!block->is_cancelled)
        block_call(block->body);
    mark_as_run(block);
}

static void copy_to_heap(struct dispatch_block *block) {
    block->body = darwin__Block_copy(block->body);
    block->not_yet_run = darwin_dispatch_group_create();
    darwin_dispatch_group_enter(block->not_yet_run);
}

static void dispose(struct dispatch_block *block) {
    mark_as_run(block);
    darwin_dispatch_release(block->not_yet_run);
    darwin__Block_release(block->body);
}

void *darwin_dispatch_block_create(unsigned long flags, const void *body) {
    enum { HAS_COPY_AND_DISPOSE = 1 << 25 };
    static const struct {
        uintptr_t reserved, size;
        void (*copy)(struct dispatch_block *), (*dispose)(struct dispatch_block *);
    } descriptor = {0, sizeof(struct dispatch_block), copy_to_heap, dispose};
    if (flags & ~KNOWN_FLAGS)
        return nullptr;
    struct dispatch_block block = {
        {darwin__NSConcreteStackBlock, HAS_COPY_AND_DISPOSE, 0, invoke, (const void *)&descriptor},
        body,
        flags,
    };
    return darwin__Block_copy(&block);
}

void *darwin_dispatch_block_create_with_qos_class(unsigned long flags, unsigned class,
                                                  int relative_priority, const void *body) {
    return is_valid_qos(class, relative_priority) ? darwin_dispatch_block_create(flags, body)
                                                  : nullptr;
}

void darwin_dispatch_block_perform(unsigned long flags, const void *body) {
    if (flags & ~KNOWN_FLAGS)
        dispatch_misused("Invalid flags passed to dispatch_block_perform()");
    block_call(body);
}

bool is_barrier_block(const void *handle) {
    const struct dispatch_block *block = handle;
    return block->header.invoke == invoke && (block->flags & BARRIER);
}

static struct dispatch_block *checked(struct dispatch_block *block) {
    if (block->header.invoke != invoke)
        dispatch_misused("Invalid block object passed to a dispatch_block function");
    return block;
}

long darwin_dispatch_block_wait(struct dispatch_block *block, uint64_t timeout) {
    return darwin_dispatch_group_wait(checked(block)->not_yet_run, timeout);
}

void darwin_dispatch_block_notify(struct dispatch_block *block, struct queue *queue,
                                  const void *notification) {
    darwin_dispatch_group_notify(checked(block)->not_yet_run, queue, notification);
}

void darwin_dispatch_block_cancel(struct dispatch_block *block) {
    checked(block)->is_cancelled = true;
}

long darwin_dispatch_block_testcancel(struct dispatch_block *block) {
    return checked(block)->is_cancelled;
}
