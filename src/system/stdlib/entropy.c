#include "system/stdlib/entropy.h"

#include "system/core/errors.h"

#include <pthread.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_ENTROPY_REQUEST = 256 };

// Spares small requests a system call each. Bytes are wiped as they are handed out.
static thread_local struct {
    unsigned char bytes[256];
    size_t left;
} pool;

// Not the host's getrandom, which is a cancellation point.
static void read_entropy(unsigned char *buffer, size_t size) {
    while (size) {
        long count = syscall(SYS_getrandom, buffer, size, 0);
        if (count < 0 && errno != EINTR)
            stop_program("arc4random: the host gives no random bytes: %m");
        if (count > 0) {
            buffer += count;
            size -= count;
        }
    }
}

void darwin_arc4random_stir() { explicit_bzero(&pool, sizeof pool); }

static void keep_pool_from_children() { pthread_atfork(nullptr, nullptr, darwin_arc4random_stir); }

void darwin_arc4random_buf(void *buffer, size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (size > sizeof pool.bytes / 4) {
        read_entropy(buffer, size);
        return;
    }
    size_t left = pool.left;
    if (left < size) {
        pthread_once(&once, keep_pool_from_children);
        left = sizeof pool.bytes;
        read_entropy(pool.bytes, left);
    }
    left -= size;
    pool.left = left;
    memcpy(buffer, pool.bytes + left, size);
    memset(pool.bytes + left, 0, size);
}

uint32_t darwin_arc4random() {
    uint32_t value;
    darwin_arc4random_buf(&value, sizeof value);
    return value;
}

uint32_t darwin_arc4random_uniform(uint32_t bound) {
    if (bound < 2)
        return 0;
    uint32_t value, biased_values = -bound % bound;
    do
        value = darwin_arc4random();
    while (value < biased_values);
    return value % bound;
}

int darwin_getentropy(void *buffer, size_t size) {
    if (size > MAX_ENTROPY_REQUEST)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(getentropy(buffer, size));
}
