#include "check.h"

#include <fcntl.h>
#include <libkern/OSCacheControl.h>
#include <mach/mach.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __arm64__
enum { PAGE = 16384 };
static const uint32_t return_42[] = {0x52800540, 0xd65f03c0};
#else
enum { PAGE = 4096 };
static const uint8_t return_42[] = {0xb8, 42, 0, 0, 0, 0xc3};
#endif

enum { READ_WRITE = PROT_READ | PROT_WRITE, ANONYMOUS = MAP_PRIVATE | MAP_ANON };

static void pages() {
    CHECK_EQUAL(getpagesize(), PAGE);
    for (int i = 0; i < 20; i++) {
        char *page =
            mmap(nullptr, 1 + i * 3000, READ_WRITE, ANONYMOUS, VM_MAKE_TAG(240 + i % 8), 0);
        CHECK(page != MAP_FAILED && (uintptr_t)page % PAGE == 0);
        page[PAGE - 1] = 1;
    }
    char *start = mmap(nullptr, 3 * PAGE, READ_WRITE, ANONYMOUS, -1, 0), resident[3];
    start[2 * PAGE - 1] = 7;
    CHECK_EQUAL(mincore(start, 3 * PAGE, resident), 0);
    CHECK(resident[1] & MINCORE_INCORE);
    CHECK_EQUAL(madvise(start, 3 * PAGE, MADV_DONTNEED), 0);
    CHECK_EQUAL(start[2 * PAGE - 1], 7);
    CHECK_EQUAL(madvise(start, PAGE, MADV_FREE_REUSABLE), 0);
    CHECK_EQUAL(madvise(start, PAGE, MADV_FREE_REUSE), 0);
    CHECK_EQUAL(mlock(start + 5, 10), 0);
    CHECK_EQUAL(munlock(start + 5, 10), 0);
    CHECK(mmap(start + PAGE, 1, READ_WRITE, ANONYMOUS | MAP_FIXED, -1, 0) == start + PAGE);
    CHECK_EQUAL(start[2 * PAGE - 1], 0);

    CHECK_FAILS(madvise(start, PAGE, 99), EINVAL);
    CHECK_FAILS(mprotect(start + PAGE / 4, 1, PROT_READ), EINVAL);
    CHECK_FAILS(munmap(start + PAGE / 4, 1), EINVAL);
    CHECK_FAILS(munmap(start, 0), EINVAL);
    CHECK_EQUAL(munmap(start, 2 * PAGE + 1), 0);
    CHECK_FAILS(msync(start + 2 * PAGE, PAGE, MS_SYNC), ENOMEM);
}

static void refusals() {
    CHECK_FAILS(mmap(nullptr, 0, PROT_READ, ANONYMOUS, -1, 0), EINVAL);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, MAP_ANON, -1, 0), EINVAL);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, ANONYMOUS | 0x1000000, -1, 0), EINVAL);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, ANONYMOUS, 1, 0), EINVAL);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, MAP_SHARED | MAP_ANON | MAP_JIT, -1, 0), EINVAL);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, 99, 0), EBADF);
    CHECK_FAILS(mlockall(MCL_CURRENT), ENOSYS);
}

static void files() {
    int fd = open("file", O_RDWR | O_CREAT, 0600);
    CHECK_EQUAL(write(fd, "abc", 3), 3);
    CHECK_FAILS(mmap(nullptr, 1, PROT_READ, MAP_SHARED, fd, PAGE / 4), EINVAL);
    char *private = mmap(nullptr, PAGE, PROT_READ, MAP_PRIVATE, fd, 0);
    char *shared = mmap(nullptr, 3, READ_WRITE, MAP_SHARED, fd, 0);
    char *growing = mmap(nullptr, 2 * PAGE, PROT_READ, MAP_SHARED, fd, 0), first;
    CHECK_STRING(private, "abc");
    CHECK(private[PAGE - 1] == 0 && shared[PAGE - 1] == 0);
    shared[0] = 'x';
    CHECK_EQUAL(msync(shared, 3, MS_SYNC), 0);
    CHECK(pread(fd, &first, 1, 0) == 1 && first == 'x');
    CHECK_EQUAL(pwrite(fd, "z", 1, PAGE - 1), 1);
    CHECK_EQUAL(growing[PAGE - 1], 'z');
}

static void huge_reservation() {
    size_t size = 64UL << 30;
    char *start = mmap(nullptr, size, READ_WRITE, ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED);
    start[size - 1] = 1;
}

static void generated_code() {
    void *code = mmap(nullptr, PAGE, READ_WRITE | PROT_EXEC, ANONYMOUS | MAP_JIT, -1, 0);
    pthread_jit_write_protect_np(0);
    memcpy(code, return_42, sizeof return_42);
    pthread_jit_write_protect_np(1);
    sys_icache_invalidate(code, sizeof return_42);
    CHECK_EQUAL(((int (*)())code)(), 42);
}

static void program_break() {
    char *start = sbrk(100);
    start[99] = 1;
    CHECK(sbrk(0) == start + 100);
    CHECK_FAILS(sbrk(1 << 30), ENOMEM);
}

int main() {
    program_break();
    pages();
    refusals();
    files();
    huge_reservation();
    generated_code();
}
