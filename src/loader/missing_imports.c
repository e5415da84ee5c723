#include "loader/missing_imports.h"

#include "loader/support/memory.h"
#include "loader/support/report.h"
#include "loader/support/table.h"
#include "mydyld/loader.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

// A slot is wide enough that a field of a missing object still falls within it.
enum { SLOT_SIZE = 4096, SLOTS_PER_BLOCK = 1024, MAX_MISSING_IMPORTS = 65536 };

struct missing_import {
    uintptr_t address;
    const char *symbol;
    char message[];
};

// Blocks are only ever added, so a signal handler can read them without a lock.
struct block {
    struct block *older;
    uintptr_t start;
    atomic_size_t count;
    const struct missing_import *imports[SLOTS_PER_BLOCK];
};

static _Atomic(struct block *) newest_block;
static struct table by_message;

static struct block *block_with_room() {
    struct block *block = newest_block;
    if (block && block->count < SLOTS_PER_BLOCK)
        return block;
    if (!(block = loader_allocate(sizeof *block)))
        return nullptr;
    void *start = mmap(nullptr, (size_t)SLOT_SIZE * SLOTS_PER_BLOCK, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        loader_free(block);
        fail("out of memory");
        return nullptr;
    }
    block->older = newest_block;
    block->start = (uintptr_t)start;
    return newest_block = block;
}

uintptr_t missing_import_address(const char *symbol) {
    const char *message = failure_text();
    uint64_t hash = hash_string(message);
    FOR_EACH_MATCH (entry, &by_message, hash) {
        const struct missing_import *known = entry->value;
        if (strcmp(known->message, message) == 0)
            return known->address;
    }

    if (by_message.count == MAX_MISSING_IMPORTS)
        return fail("more than %d imported symbols are missing", MAX_MISSING_IMPORTS);
    struct block *block = block_with_room();
    struct missing_import *import =
        block ? loader_allocate(sizeof *import + strlen(message) + strlen(symbol) + 2) : nullptr;
    if (!import || !table_add(&by_message, hash, import)) {
        loader_free(import);
        return 0;
    }
    import->address = block->start + block->count * SLOT_SIZE;
    import->symbol = strcpy(stpcpy(import->message, message) + 1, symbol);
    block->imports[block->count] = import;
    block->count++;
    return import->address;
}

static const struct missing_import *missing_import_at(const void *address) {
    for (const struct block *block = newest_block; block; block = block->older) {
        size_t slot = ((uintptr_t)address - block->start) / SLOT_SIZE;
        if (slot < block->count)
            return block->imports[slot];
    }
    return nullptr;
}

const char *loader_missing_import_name(const void *address) {
    const struct missing_import *import = missing_import_at(address);
    return import ? import->symbol : nullptr;
}

void loader_halt_if_missing_import(const void *address) {
    const struct missing_import *import = missing_import_at(address);
    if (import)
        halt("%s", import->message);
}
