// Memory, mappings and descriptors are the same after many cycles as after the first few.
#include "check.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc/malloc.h>
#include <stdexcept>
#include <thread>

// malloc's caches take thousands of cycles to fill. The smallest leak passes this within 1,024.
enum { WARM_UP = 50, MOST_STRETCHES = 3, HEAP_SLACK = 32 << 10, MAPPED_SLACK = 256 << 10 };

struct usage {
    long heap, mapped, mappings, descriptors;
};

static usage measure() {
    usage now = {};
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    for (unsigned long start, end; fscanf(maps, "%lx-%lx%*[^\n]", &start, &end) == 2;
         now.mappings++)
        now.mapped += end - start;
    fclose(maps);
    for (int fd = 0; fd < 1024; fd++)
        now.descriptors += fcntl(fd, F_GETFD) >= 0;
    now.heap = mstats().bytes_used;
    return now;
}

static void open_and_close() {
    void *handle = dlopen("./plugin", 0);
    CHECK(handle);
    try {
        ((void (*)(int))dlsym(handle, "fail_after"))(0);
    } catch (const std::runtime_error &) {
        CHECK_EQUAL(dlclose(handle), 0);
    }
    CHECK(!dlopen("./plugin", RTLD_NOLOAD));
}

static void fail_to_open() {
    CHECK(!dlopen("./unbound", RTLD_NOW) && strstr(dlerror(), "not found"));
}

static void start_and_join() {
    static int (*count_call)() = (int (*)())dlsym(dlopen("./variables", 0), "count_call");
    std::thread([] {
        CHECK_EQUAL(count_call(), 201);
        CHECK(!dlsym(RTLD_MAIN_ONLY, "absent")); // leaves an error that nobody collects
    }).join();
}

static bool is_flat(const char *name, void (*cycle)(), long cycles) {
    usage before = measure();
    for (long i = 0; i < cycles; i++)
        cycle();
    usage after = measure();
    printf("%ld x %s: heap %+ld bytes, mapped %+ld bytes, %+ld mappings, %+ld descriptors\n",
           cycles, name, after.heap - before.heap, after.mapped - before.mapped,
           after.mappings - before.mappings, after.descriptors - before.descriptors);
    fflush(stdout);
    CHECK(before.heap > 0);
    CHECK_EQUAL(after.descriptors, before.descriptors);
    return after.heap <= before.heap + HEAP_SLACK && after.mapped <= before.mapped + MAPPED_SLACK &&
           after.mappings <= before.mappings;
}

// The loader builds each of its indexes once, after enough lookups. A leak grows in every stretch.
static void stays_flat(const char *name, void (*cycle)(), long cycles) {
    for (int i = 0; i < WARM_UP; i++)
        cycle();
    measure();
    for (int stretch = 1; !is_flat(name, cycle, cycles); stretch++)
        CHECK(stretch < MOST_STRETCHES);
}

int main(int, char **argv) {
    stays_flat("dlopen, throw and dlclose", open_and_close, atol(argv[1]));
    stays_flat("a dlopen that fails", fail_to_open, atol(argv[1]));
    stays_flat("a thread", start_and_join, atol(argv[1]));
}
