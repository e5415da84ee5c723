// flags: -fno-builtin
#include "check.h"

#include <malloc/malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void edges() {
    void *block = realloc(malloc(100), 0);
    CHECK(block && malloc_size(block));
    errno = 0;
    CHECK(!reallocf(block, SIZE_MAX - 4096));
    CHECK_EQUAL(errno, ENOMEM);
    CHECK(!calloc(SIZE_MAX / 2, 4));
    CHECK_EQUAL((uintptr_t)valloc(1) % getpagesize(), 0);
    CHECK_EQUAL(posix_memalign(&block, 256, 10), 0);
    CHECK_EQUAL((uintptr_t)block % 256, 0);
    CHECK_EQUAL(posix_memalign(&block, 24, 10), EINVAL);
    CHECK_EQUAL(posix_memalign(&block, 4, 10), EINVAL);
    CHECK_EQUAL((uintptr_t)aligned_alloc(64, 128) % 64, 0);
    CHECK(!aligned_alloc(64, 100));
    CHECK_EQUAL(errno, EINVAL);
}

static void *sizes(void *unused) {
    for (size_t size = 0; size < 80 << 20; size = size * 5 / 4 + 1) {
        char *block = malloc(size), *aligned = valloc(size);
        CHECK(malloc_good_size(size) >= size);
        CHECK(malloc_size(block) >= malloc_good_size(size));
        CHECK(malloc_size(aligned) >= size && malloc_size(aligned));
        CHECK(malloc_zone_from_ptr(block) == malloc_default_zone());
        block[malloc_size(block) - 1] = 1;
        free(block);
        free(aligned);
    }
    return unused;
}

static void strangers() {
    static alignas(16) char global[64];
    alignas(16) char local[64] = {};
    char *forbidden = mmap(nullptr, 1 << 16, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    char *block = calloc(1, 256);
    const void *pointers[] = {nullptr,   global + 32,      local + 32, "text",    (void *)0x1230,
                              forbidden, forbidden + 4096, block + 1,  block + 64};
    for (size_t i = 0; i < sizeof pointers / sizeof *pointers; i++) {
        CHECK_EQUAL(malloc_size(pointers[i]), 0);
        CHECK(!malloc_zone_from_ptr(pointers[i]));
    }
    free(block);
}

static unsigned blocks_in(malloc_zone_t *zone) {
    malloc_statistics_t statistics;
    malloc_zone_statistics(zone, &statistics);
    return statistics.blocks_in_use;
}

static void created_zone() {
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    malloc_set_zone_name(zone, "mine");
    CHECK_STRING(malloc_get_zone_name(zone), "mine");
    char *text = strcpy(malloc_zone_malloc(zone, 6), "hello");
    CHECK_EQUAL(malloc_size(text), 16);
    text = reallocf(text, 5000);
    CHECK_STRING(text, "hello");
    CHECK(malloc_zone_from_ptr(text) == zone);
    CHECK_EQUAL((uintptr_t)malloc_zone_memalign(zone, 1024, 1) % 1024, 0);
    void *batch[5];
    unsigned count = malloc_zone_batch_malloc(zone, 32, batch, 5);
    CHECK_EQUAL(blocks_in(zone), 2 + count);
    malloc_zone_batch_free(zone, batch, count);
    free(text);
    CHECK_EQUAL(blocks_in(zone), 1);
    strangers();
    malloc_destroy_zone(zone);
}

static alignas(16) char arena[4096];
static size_t arena_used;
static void *last_freed;

static size_t arena_size(malloc_zone_t *zone, const void *block) {
    return (uintptr_t)block - (uintptr_t)arena < sizeof arena ? 64 : 0;
}

static void *arena_malloc(malloc_zone_t *zone, size_t size) { return arena + 64 * arena_used++; }
static void arena_free(malloc_zone_t *zone, void *block) { last_freed = block; }

static int locks, unlocks;
static void arena_lock(malloc_zone_t *zone) { locks++; }
static void arena_unlock(malloc_zone_t *zone) { unlocks++; }

static void zone_is_locked_across_fork() {
    static malloc_introspection_t calls = {.force_lock = arena_lock, .force_unlock = arena_unlock};
    static malloc_zone_t zone = {.size = arena_size, .introspect = &calls};
    malloc_zone_register(&zone);
    pid_t child = fork();
    CHECK(locks == 1 && unlocks == 1);
    if (child == 0)
        _exit(0);
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    malloc_zone_unregister(&zone);
}

// As jemalloc and mimalloc do it.
static void zone_that_takes_over() {
    static malloc_zone_t zone = {.size = arena_size, .malloc = arena_malloc, .free = arena_free};
    malloc_zone_t *original = malloc_default_zone();
    CHECK_STRING(original->zone_name, "DefaultMallocZone");
    void *earlier = malloc(10);
    malloc_zone_register(&zone);
    malloc_zone_unregister(original);
    malloc_zone_register(original);
    vm_address_t *zones;
    unsigned count;
    CHECK_EQUAL(malloc_get_all_zones(0, nullptr, &zones, &count), 0);
    CHECK(count == 2 && zones[0] == (vm_address_t)&zone);

    char *copy = strdup("text");
    CHECK(copy == arena && malloc_size(copy) == 64);
    free(copy);
    free(earlier);
    CHECK(last_freed == arena);
    malloc_zone_unregister(&zone);
    CHECK(malloc_default_zone() == original);
}

int main() {
    edges();
    sizes(nullptr);
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, sizes, nullptr), 0);
    pthread_join(thread, nullptr);
    strangers();
    created_zone();
    zone_is_locked_across_fork();
    zone_that_takes_over();
}
