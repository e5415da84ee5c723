#include "system/blocks/blocks.h"

#include "system/core/errors.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The flags of a block, and of a __block variable.
enum {
    DEALLOCATING = 1,
    ONE_REFERENCE = 2,
    REFERENCE_MASK = 0xfffe, // a count that fills it stays there
    NEEDS_FREE = 1 << 24,
    HAS_COPY_DISPOSE = 1 << 25,
    IS_GLOBAL = 1 << 28,
    USES_STRET = 1 << 29,
    HAS_SIGNATURE = 1 << 30,
    VARIABLE_LAYOUT_SHIFT = 28,
    VARIABLE_LAYOUT_EXTENDED = 1,
};

// What a helper is asking us to copy or dispose of.
enum { FIELD_OBJECT = 3, FIELD_BLOCK = 7, FIELD_VARIABLE = 8, FIELD_WEAK = 16 };

// A __block variable. Its value follows: after the helpers if it has them, and after a layout.
struct variable {
    void *isa;
    struct variable *forwarding;
    _Atomic int32_t flags;
    uint32_t size;
    void (*keep)(struct variable *destination, struct variable *source);
    void (*destroy)(struct variable *variable);
    const char *layout;
};

struct helpers {
    void (*copy)(void *destination, const void *source);
    void (*dispose)(const void *block);
};

void *darwin__NSConcreteStackBlock[32], *darwin__NSConcreteMallocBlock[32],
    *darwin__NSConcreteGlobalBlock[32], *darwin__NSConcreteAutoBlock[32],
    *darwin__NSConcreteFinalizingBlock[32], *darwin__NSConcreteWeakBlockVariable[32];

static struct block_callbacks objects;

void darwin__Block_use_RR2(const struct block_callbacks *callbacks) { objects = *callbacks; }

// False if it is too late.
static bool add_reference(_Atomic int32_t *flags) {
    int32_t old = *flags;
    while (!(old & DEALLOCATING) && (old & REFERENCE_MASK) != REFERENCE_MASK)
        if (atomic_compare_exchange_weak(flags, &old, old + ONE_REFERENCE))
            break;
    return !(old & DEALLOCATING);
}

// True if that was the last.
static bool drop_reference(_Atomic int32_t *flags) {
    for (int32_t old = *flags;;) {
        int32_t count = old & REFERENCE_MASK;
        if (!(old & NEEDS_FREE) || count == 0 || count == REFERENCE_MASK)
            return false;
        bool is_last = count == ONE_REFERENCE;
        if (atomic_compare_exchange_weak(flags, &old, (old - ONE_REFERENCE) | is_last))
            return is_last;
    }
}

static const struct helpers *helpers_of(const struct block *block) {
    return block->flags & HAS_COPY_DISPOSE ? (const void *)block->descriptor->optional : nullptr;
}

void *darwin__Block_copy(const void *original) {
    struct block *block = (struct block *)original;
    if (!block || block->flags & IS_GLOBAL)
        return block;
    if (block->flags & NEEDS_FREE) {
        add_reference(&block->flags);
        return block;
    }
    struct block *copy = malloc(block->descriptor->size);
    if (!copy)
        return nullptr;
    memcpy(copy, block, block->descriptor->size);
    int32_t kept_flags = block->flags & ~(REFERENCE_MASK | DEALLOCATING);
    atomic_init(&copy->flags, kept_flags | NEEDS_FREE | ONE_REFERENCE);
    if (helpers_of(block))
        helpers_of(block)->copy(copy, block);
    copy->isa = darwin__NSConcreteMallocBlock;
    return copy;
}

void darwin__Block_release(const void *released) {
    struct block *block = (struct block *)released;
    if (!block || !drop_reference(&block->flags))
        return;
    if (helpers_of(block))
        helpers_of(block)->dispose(block);
    if (objects.destruct_instance)
        objects.destruct_instance(block);
    free(block);
}

int darwin__Block_tryRetain(const void *retained) {
    struct block *block = (struct block *)retained;
    return !(block->flags & NEEDS_FREE) || add_reference(&block->flags);
}

int darwin__Block_isDeallocating(const void *block) {
    return ((const struct block *)block)->flags & DEALLOCATING;
}

size_t darwin_Block_size(const struct block *block) { return block->descriptor->size; }

const char *darwin__Block_signature(const void *described) {
    const struct block *block = described;
    if (!(block->flags & HAS_SIGNATURE))
        return nullptr;
    return block->descriptor->optional[helpers_of(block) ? 2 : 0];
}

int darwin__Block_has_signature(const void *block) {
    return darwin__Block_signature(block) != nullptr;
}

int darwin__Block_use_stret(const void *block) {
    int32_t both = HAS_SIGNATURE | USES_STRET;
    return (((const struct block *)block)->flags & both) == both;
}

// One reference is the caller's, and one belongs to the frame that declared the variable.
static struct variable *move_to_heap(struct variable *variable) {
    struct variable *copy = malloc(variable->size);
    if (!copy)
        stop_program("_Block_object_assign: out of memory");
    int32_t flags = variable->flags;
    size_t plain_size = variable->size;
    if (flags & HAS_COPY_DISPOSE) {
        bool has_layout = (uint32_t)flags >> VARIABLE_LAYOUT_SHIFT == VARIABLE_LAYOUT_EXTENDED;
        plain_size = has_layout ? sizeof *variable : offsetof(struct variable, layout);
    }
    memcpy(copy, variable, plain_size);
    atomic_init(&copy->flags, flags | NEEDS_FREE | 2 * ONE_REFERENCE);
    copy->forwarding = variable->forwarding = copy;
    if (flags & HAS_COPY_DISPOSE)
        variable->keep(copy, variable);
    return copy;
}

static struct variable *retain_variable(const struct variable *reference) {
    struct variable *variable = reference->forwarding;
    if (!(variable->flags & NEEDS_FREE))
        return move_to_heap(variable);
    add_reference(&variable->flags);
    return variable;
}

static void release_variable(const struct variable *reference) {
    struct variable *variable = reference->forwarding;
    if (!drop_reference(&variable->flags))
        return;
    if (variable->flags & HAS_COPY_DISPOSE)
        variable->destroy(variable);
    free(variable);
}

// Other kinds come from a __block variable's own helpers: it does not own what it refers to.
void darwin__Block_object_assign(const void **destination, const void *field, int kind) {
    if (kind == FIELD_OBJECT && objects.retain)
        objects.retain(field);
    else if (kind == FIELD_BLOCK)
        field = darwin__Block_copy(field);
    else if ((kind & ~FIELD_WEAK) == FIELD_VARIABLE)
        field = retain_variable(field);
    *destination = field;
}

void darwin__Block_object_dispose(const void *field, int kind) {
    if (kind == FIELD_OBJECT && objects.release)
        objects.release(field);
    else if (kind == FIELD_BLOCK)
        darwin__Block_release(field);
    else if ((kind & ~FIELD_WEAK) == FIELD_VARIABLE)
        release_variable(field);
}
