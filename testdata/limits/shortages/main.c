// A dlopen that runs out of something says so, leaves nothing behind, and works when tried again.
#include "check.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PAGE = 16384, SPARE_PAGES = 1024 };

// Returns whether it worked. `outer` links `inner` weakly, so doing without that would be possible.
static int try_open(const char *path, const char *shortage) {
    uint32_t count = _dyld_image_count();
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle) {
        const char *error = dlerror();
        if (!strstr(error, shortage))
            CHECK_FAILED("dlerror says: %s\n", error);
        CHECK_EQUAL(_dyld_image_count(), count);
        return 0;
    }
    const char *(*outer)() = dlsym(handle, "outer");
    CHECK(outer && dlsym(handle, "which"));
    CHECK_STRING(outer(), "inner");
    return 1;
}

static void run_out_of_descriptors() {
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32}), 0);
    int last = -1;
    for (int fd; (fd = open("/dev/null", O_RDONLY)) >= 0;)
        last = fd;
    CHECK(!try_open("./outer", "Too many open files"));
    CHECK(!try_open("/usr/lib/libc++.1.dylib", "Too many open files"));
    close(last);
    CHECK(try_open("./outer", ""));
}

static void *reserve(size_t size, int protection) {
    return mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANON, -1, 0);
}

static void take_all(int protection) {
    for (size_t size = 1 << 30; size >= PAGE; size /= 2)
        while (reserve(size, protection) != MAP_FAILED)
            continue;
}

// The address space comes back a page at a time, so that each mapping gets its turn to fail.
static void run_out_of_address_space() {
    char *spare = reserve(SPARE_PAGES * PAGE, PROT_NONE);
    take_all(PROT_NONE);
    int freed = 0;
    for (; !try_open("./outer", "memory"); freed++) {
        CHECK(freed < SPARE_PAGES);
        munmap(spare + freed * PAGE, PAGE);
    }
    CHECK(freed > 0);
}

// The same for the heap. What is set aside is too little for the heap to grow by.
static void run_out_of_heap() {
    void **newest = nullptr;
    static void *volatile leaked;
    CHECK_EQUAL(setrlimit(RLIMIT_DATA, &(struct rlimit){64 << 20, 64 << 20}), 0);
    void *for_segments = reserve(4 * PAGE, PROT_WRITE);
    for (void **block; (block = malloc(200)); newest = block)
        *block = newest;
    for (size_t size = 1024; size; size -= 8) // what was freed earlier is kept by size
        while ((leaked = malloc(size)))
            continue;
    take_all(PROT_WRITE);
    munmap(for_segments, 4 * PAGE);
    int freed = 0;
    for (; !try_open("./outer", "memory"); freed++) {
        void **older = *newest;
        free(newest);
        newest = older;
    }
    CHECK(freed > 0);
}

int main(int argc, char **argv) {
    CHECK_EQUAL(argc, 2);
    if (strcmp(argv[1], "descriptors") == 0)
        run_out_of_descriptors();
    else if (strcmp(argv[1], "heap") == 0)
        run_out_of_heap();
    else
        run_out_of_address_space();
}
