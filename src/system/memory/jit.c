// Code that a program writes as it runs.
#include "system/core/errors.h"
#include "system/memory/mapping.h"
#include "system/syscalls/syscalls.h"

#include <stdatomic.h>

// MAP_JIT memory is writable and executable at once, as on a Mac without per-thread protection,
// where these calls do the same.
int darwin_pthread_jit_write_protect_supported_np() { return 0; }
void darwin_pthread_jit_write_protect_np() {}

int darwin_pthread_jit_write_with_callback_np(int (*callback)(void *), void *context) {
    return callback(context);
}

void darwin_sys_icache_invalidate(void *start, size_t length) {
    syscalls_adapt_generated_code(start, length);
    __builtin___clear_cache(start, (char *)start + length);
}

void darwin___clear_cache(char *start, char *end) {
    darwin_sys_icache_invalidate(start, end - start);
}

// Data caches are coherent between processors, so ordering is all that is left to do.
void darwin_sys_dcache_flush() { atomic_thread_fence(memory_order_seq_cst); }

int darwin_sys_cache_control(int function, void *start, size_t length) {
    if (function == DARWIN_kCacheFunctionPrepareForExecution)
        darwin_sys_icache_invalidate(start, length);
    else if (function == DARWIN_kCacheFunctionFlushDcache)
        darwin_sys_dcache_flush();
    else
        return DARWIN_ENOTSUP;
    return 0;
}
