// objc_msgSend takes no lock, so it may read a bucket's implementation long after it matched the
// key. Hence a bucket serves one selector for ever, and is only marked when its method changes; and
// an outgrown cache stays allocated, which at most doubles the memory used.
#include "objc/messages/cache.h"

#include "arch/objc_layout.h"
#include "objc/support/containers.h"

#include <stdatomic.h>
#include <stdlib.h>

// A marked key matches no selector, and so sends objc_msgSend to the slow path.
constexpr uint64_t KEY_IS_STALE = UINT64_C(1) << 63;
constexpr uint64_t KEY_IS_ABSENT = UINT64_C(1) << 62;
constexpr uint64_t KEY_MARKS = KEY_IS_STALE | KEY_IS_ABSENT;

enum { FIRST_CAPACITY = 4 };

struct bucket {
    _Atomic uintptr_t key;
    _Atomic(IMP) imp;
};

struct cache_header {
    uint32_t mask, used;
    struct method_cache *outgrown;
};

struct method_cache {
    struct cache_header header;
    struct bucket buckets[];
};

struct empty_cache {
    struct cache_header header;
    struct bucket bucket;
} darwin__objc_empty_cache = {.bucket.key = EMPTY_KEY};

static_assert(offsetof(struct objc_class, cache) == CLASS_CACHE &&
                  offsetof(struct method_cache, buckets) == CACHE_BUCKETS &&
                  sizeof(struct bucket) == BUCKET_SIZE,
              "objc_msgSend reads these");

static size_t capacity_of(const struct method_cache *cache) {
    return cache->header.mask / BUCKET_SIZE + 1;
}

// The selector's bucket, or the empty one where it belongs.
static struct bucket *probe(struct method_cache *cache, uintptr_t selector) {
    for (uintptr_t at = selector;; at++) {
        struct bucket *bucket = &cache->buckets[at & (capacity_of(cache) - 1)];
        uintptr_t key = bucket->key & ~KEY_MARKS;
        if (key == selector || key == EMPTY_KEY)
            return bucket;
    }
}

static void store(struct method_cache *cache, uintptr_t key, IMP imp) {
    struct bucket *bucket = probe(cache, key & ~KEY_MARKS);
    cache->header.used += bucket->key == EMPTY_KEY;
    if (imp)
        atomic_store_explicit(&bucket->imp, imp, memory_order_relaxed);
    atomic_store_explicit(&bucket->key, key, memory_order_release);
}

static struct method_cache *grow(struct method_cache *old) {
    size_t capacity = old == EMPTY_CACHE ? FIRST_CAPACITY : 2 * capacity_of(old);
    struct method_cache *cache = objc_allocate(sizeof *cache + capacity * BUCKET_SIZE);
    cache->header = (struct cache_header){.mask = (capacity - 1) * BUCKET_SIZE, .outgrown = old};
    for (size_t i = 0; i < capacity; i++)
        atomic_init(&cache->buckets[i].key, EMPTY_KEY);
    for (struct bucket *bucket = old->buckets; bucket < old->buckets + capacity_of(old); bucket++)
        if (bucket->key != EMPTY_KEY && !(bucket->key & KEY_IS_STALE))
            store(cache, bucket->key, bucket->imp);
    return cache;
}

bool cache_find(Class cls, SEL selector, IMP *imp) {
    struct bucket *bucket = probe(cls->cache, (uintptr_t)selector);
    uintptr_t key = bucket->key;
    *imp = key & KEY_IS_ABSENT ? nullptr : bucket->imp;
    return (key & ~KEY_IS_ABSENT) == (uintptr_t)selector;
}

void cache_fill(Class cls, SEL selector, IMP imp) {
    struct method_cache *cache = cls->cache;
    bool is_new = probe(cache, (uintptr_t)selector)->key == EMPTY_KEY;
    if (is_new && cache->header.used >= capacity_of(cache) * 3 / 4)
        cache = grow(cache);
    store(cache, (uintptr_t)selector | (imp ? 0 : KEY_IS_ABSENT), imp);
    atomic_store_explicit(&cls->cache, cache, memory_order_release);
}

static void mark_stale(struct bucket *bucket) {
    if (bucket->key != EMPTY_KEY)
        bucket->key |= KEY_IS_STALE;
}

void cache_forget(Class cls, SEL selector) {
    struct method_cache *cache = cls->cache;
    if (selector)
        mark_stale(probe(cache, (uintptr_t)selector));
    else
        for (size_t i = 0; i < capacity_of(cache); i++)
            mark_stale(&cache->buckets[i]);
}

void cache_free(Class cls) {
    struct method_cache *cache = atomic_exchange(&cls->cache, EMPTY_CACHE);
    while (cache != EMPTY_CACHE) {
        struct method_cache *outgrown = cache->header.outgrown;
        free(cache);
        cache = outgrown;
    }
}
