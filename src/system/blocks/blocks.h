// The blocks runtime. The layouts are those of Clang's "Block Implementation Specification".
#pragma once

#include <stddef.h>
#include <stdint.h>

struct block_descriptor {
    uintptr_t reserved;
    uintptr_t size;
    // Then, as the flags say: copy and dispose helpers; a signature and a layout.
    void *optional[];
};

struct block {
    void *isa;
    _Atomic int32_t flags;
    int32_t reserved;
    void *invoke; // takes the block, then the block's own arguments
    const struct block_descriptor *descriptor;
};

// Calls a block that takes and returns nothing.
static inline void block_call(const void *block) {
    ((void (*)(const void *))((const struct block *)block)->invoke)(block);
}

// Room for the classes that libobjc builds in them.
extern void *darwin__NSConcreteStackBlock[32], *darwin__NSConcreteMallocBlock[32],
    *darwin__NSConcreteGlobalBlock[32];

void *darwin__Block_copy(const void *block);
void darwin__Block_release(const void *block);
int darwin__Block_tryRetain(const void *block);
int darwin__Block_isDeallocating(const void *block);
int darwin__Block_use_stret(const void *block);
const char *darwin__Block_signature(const void *block);

// How blocks keep the objects that they capture. Until libobjc says, they do not.
struct block_callbacks {
    size_t size;
    void (*retain)(const void *object);
    void (*release)(const void *object);
    void (*destruct_instance)(const void *block);
};

void darwin__Block_use_RR2(const struct block_callbacks *callbacks);
