// Autorelease pools: one stack of objects per thread, in which null marks the start of a pool.
//
// A function that returns an object to an ARC caller would autorelease it, only for the caller to
// retain it. Instead it sets the object aside, and the caller's very next call claims it. One that
// is not claimed joins the pool before anything else happens to the stack.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "system/threads/threads.h"

static thread_local struct {
    struct vector stack;
    id returned;
    const char *return_address;
    bool drains_at_exit;
} pools;

static darwin_pthread_key_t exit_key;

static void settle_returned() {
    id object = pools.returned;
    if (object) {
        pools.returned = nullptr;
        darwin_objc_autorelease(object);
    }
}

static void release_down_to(size_t count) {
    while (settle_returned(), pools.stack.count > count)
        darwin_objc_release(pools.stack.items[--pools.stack.count]);
}

static void drain_at_exit(void *) {
    release_down_to(0);
    vector_free(&pools.stack);
    pools.drains_at_exit = false;
}

static void create_exit_key() {
    if (darwin_pthread_key_create(&exit_key, drain_at_exit) != 0)
        objc_fatal("no thread-specific key is left for autorelease pools");
}

[[gnu::cold]] static void arrange_drain_at_exit() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_exit_key);
    darwin_pthread_setspecific(exit_key, &pools);
    pools.drains_at_exit = true;
}

static inline void push(id object) {
    settle_returned();
    if (pools.stack.count == pools.stack.capacity) {
        arrange_drain_at_exit();
        vector_reserve(&pools.stack, 64);
    }
    pools.stack.items[pools.stack.count++] = object;
}

// The token is the height of the stack.
void *darwin_objc_autoreleasePoolPush() {
    push(nullptr);
    return (void *)(uintptr_t)pools.stack.count;
}

void darwin_objc_autoreleasePoolPop(void *pool) {
    size_t start = (uintptr_t)pool - 1;
    if (start >= pools.stack.count || pools.stack.items[start])
        objc_fatal("Invalid or prematurely-freed autorelease pool %p.", pool);
    release_down_to(start);
}

id darwin__objc_rootAutorelease(id object) {
    if (!is_in_memory(object) || class_has(class_of(object), CLASS_IS_META))
        return object;
    if (!pools.stack.count && objc_options[DEBUG_MISSING_POOLS])
        objc_inform("MISSING POOLS: (%p) Object %p of class %s autoreleased with no pool in place "
                    "- just leaking - break on objc_autoreleaseNoPool() to debug",
                    (void *)darwin_pthread_self(), (void *)object,
                    darwin_object_getClassName(object));
    else
        push(object);
    return object;
}

id darwin_objc_autorelease(id object) {
    if (is_in_memory(object) && !class_has(class_of(object), CLASS_HAS_STOCK_COUNTING))
        return objc_send(object, SELECTOR(autorelease));
    return darwin__objc_rootAutorelease(object);
}

id darwin_objc_retainAutorelease(id object) {
    return darwin_objc_autorelease(darwin_objc_retain(object));
}

static inline id hand_over(id object, const void *return_address) {
    if (!arch_may_claim_result(return_address))
        return darwin_objc_autorelease(object);
    settle_returned();
    if (!pools.drains_at_exit)
        arrange_drain_at_exit();
    pools.returned = object;
    pools.return_address = return_address;
    return object;
}

static inline bool claim(id object, const char *return_address) {
    if (pools.returned != object ||
        (uintptr_t)return_address - (uintptr_t)pools.return_address > CLAIM_DISTANCE)
        return false;
    pools.returned = nullptr;
    return true;
}

// These are tail calls of the returning function, so their return address is in its caller.
id darwin_objc_autoreleaseReturnValue(id object) {
    return hand_over(object, __builtin_return_address(0));
}

id darwin_objc_retainAutoreleaseReturnValue(id object) {
    return hand_over(darwin_objc_retain(object), __builtin_return_address(0));
}

id darwin_objc_retainAutoreleasedReturnValue(id object) {
    return claim(object, __builtin_return_address(0)) ? object : darwin_objc_retain(object);
}

id darwin_objc_unsafeClaimAutoreleasedReturnValue(id object) {
    if (claim(object, __builtin_return_address(0)))
        darwin_objc_release(object);
    return object;
}

void darwin__objc_autoreleasePoolPrint() {
    settle_returned();
    objc_inform("##############");
    objc_inform("AUTORELEASE POOLS for thread %p", (void *)darwin_pthread_self());
    objc_inform("%u releases pending.", pools.stack.count);
    for (void **slot = pools.stack.items; slot < pools.stack.items + pools.stack.count; slot++) {
        if (*slot)
            objc_inform("[%p]  %16p  %s", (void *)slot, *slot, darwin_object_getClassName(*slot));
        else
            objc_inform("[%p]  ################  POOL %p", (void *)slot, (void *)slot);
    }
    objc_inform("##############");
}
