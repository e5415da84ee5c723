// linkers: lld ld64
#include "check.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <mach-o/dyld.h>
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

#define OWN_FRAME __attribute__((noinline, optnone))

static void *frames[64];
static int count;

// Where the frame of a function is, at or after `from`.
static int position_of(void *function, int from) {
    Dl_info info;
    while (from < count && !(dladdr(frames[from], &info) && info.dli_saddr == function))
        from++;
    CHECK(from < count);
    return from;
}

int main();

OWN_FRAME void inner() { count = backtrace(frames, 64); }
OWN_FRAME void outer() { inner(); }

OWN_FRAME int compare(const void *left, const void *right) {
    inner();
    return 0;
}

OWN_FRAME void sort() { qsort((int[]){2, 1}, 2, sizeof(int), compare); }

static sigjmp_buf escape;

OWN_FRAME void handle(int number) {
    inner();
    siglongjmp(escape, 1);
}

OWN_FRAME void crash(void (*how)()) {
    if (!sigsetjmp(escape, 1))
        how();
}

static void check_symbols() {
    outer();
    frames[2] = (void *)0x1234;
    char **lines = backtrace_symbols(frames, 3), expected[200];
    snprintf(expected, sizeof expected, "1   main%31s 0x%016lx outer + %ld", "", (long)frames[1],
             (char *)frames[1] - (char *)outer);
    CHECK_STRING(lines[1], expected);
    CHECK_STRING(lines[2], "2   ???                                 0x0000000000001234 0x0 + 4660");

    int ends[2];
    char written[600] = {}, wanted[600];
    CHECK_EQUAL(pipe(ends), 0);
    backtrace_symbols_fd(frames, 3, ends[1]);
    CHECK(read(ends[0], written, sizeof written) > 0);
    snprintf(wanted, sizeof wanted, "%s\n%s\n%s\n", lines[0], lines[1], lines[2]);
    CHECK_STRING(written, wanted);
    free(lines);

    struct image_offset offsets[3];
    backtrace_image_offsets(frames, offsets, 3);
    CHECK_EQUAL(offsets[0].offset, (char *)frames[0] - (char *)_dyld_get_image_header(0));
    CHECK(offsets[2].offset == 0 && memcmp(offsets[0].uuid, offsets[2].uuid, 16) != 0);
}

// libSystem's frames lie in mydyld's own few megabytes.
static void check_offsets_in_libsystem(int first, int end) {
    CHECK(first < end);
    for (int i = first; i < end; i++) {
        Dl_info info;
        struct image_offset offset;
        backtrace_image_offsets(&frames[i], &offset, 1);
        CHECK(dladdr(frames[i], &info) && strstr(info.dli_fname, "libSystem") && info.dli_sname);
        CHECK((uintptr_t)frames[i] - (uintptr_t)info.dli_saddr < 16 << 20);
        CHECK(offset.offset < 16 << 20);
    }
}

OWN_FRAME int main() {
    outer();
    CHECK(position_of(inner, 0) == 0 && position_of(outer, 0) == 1 && position_of(main, 0) == 2);
    CHECK(backtrace(frames, 1) == 1 && backtrace(frames, 0) == 0);

    sort();
    CHECK_EQUAL(position_of(compare, 0), 1);
    CHECK_EQUAL(position_of(main, 0), position_of(sort, 2) + 1);
    check_offsets_in_libsystem(2, position_of(sort, 2));

    sigaction(SIGABRT, &(struct sigaction){.sa_handler = handle}, nullptr);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = handle}, nullptr);
    crash(abort);
    CHECK_EQUAL(position_of(main, 0), position_of(crash, position_of(handle, 0)) + 1);
    crash((void (*)())8); // a wild jump
    position_of(main, position_of(handle, 0));

    alignas(16) void *broken_chain[] = {(void *)64, (void *)outer};
    count = backtrace_from_fp(broken_chain, frames, 64);
    CHECK(count <= 1);
    check_symbols();
}
