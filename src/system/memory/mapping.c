#include "system/memory/mapping.h"

#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/syscalls/syscalls.h"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SMALLEST_HOST_PAGE = 4096, ALL_PROTECTIONS = PROT_READ | PROT_WRITE | PROT_EXEC };

// Besides a tag in its top byte, an anonymous mapping's descriptor may ask for purgeable memory,
// a 4 GiB chunk or superpages.
constexpr uint32_t ANONYMOUS_DESCRIPTOR_BITS = 0xff070006;

int darwin_getpagesize() { return DARWIN_PAGE_SIZE; }

// Those without a partner tune the kernel's paging or signature checks, or are ignored by it.
static const struct translation map_flags[] = {
    SAME_NAME(MAP_SHARED),
    SAME_NAME(MAP_PRIVATE),
    SAME_NAME(MAP_FIXED),
    SAME_NAME(MAP_ANON),
    SAME_NAME(MAP_NORESERVE),
#ifdef MAP_32BIT
    SAME_NAME(MAP_32BIT),
#endif
    {DARWIN_MAP_RENAME, 0},
    {DARWIN_MAP_RESERVED0080, 0},
    {DARWIN_MAP_NOEXTEND, 0},
    {DARWIN_MAP_HASSEMAPHORE, 0},
    {DARWIN_MAP_NOCACHE, 0},
    {DARWIN_MAP_JIT, 0},
    {DARWIN_MAP_RESILIENT_CODESIGN, 0},
    {DARWIN_MAP_RESILIENT_MEDIA, 0},
    {DARWIN_MAP_TRANSLATED_ALLOW_EXECUTE, 0},
    {DARWIN_MAP_UNIX03, 0},
};

static bool is_page_aligned(uintptr_t value) { return value % DARWIN_PAGE_SIZE == 0; }

// Returns the host's protection. Darwin has no memory that can be written or run but not read.
static int prepare_protection(int protection) {
    if (protection & PROT_EXEC)
        syscalls_expect_generated_code();
    protection &= ALL_PROTECTIONS;
    return protection ? protection | PROT_READ : PROT_NONE;
}

static bool are_valid_map_flags(int flags, int fd) {
    int kind =
        flags & (DARWIN_MAP_SHARED | DARWIN_MAP_PRIVATE | DARWIN_MAP_ANON | DARWIN_MAP_FIXED);
    if (!(flags & DARWIN_MAP_SHARED) == !(flags & DARWIN_MAP_PRIVATE))
        return false;
    if (flags & DARWIN_MAP_JIT && kind != (DARWIN_MAP_PRIVATE | DARWIN_MAP_ANON))
        return false;
    return !(flags & DARWIN_MAP_ANON) || fd == -1 || !(fd & ~ANONYMOUS_DESCRIPTOR_BITS);
}

// Finds room that starts on one of Darwin's pages, by reserving a page too many and trimming.
static char *reserve_aligned(void *hint, size_t size) {
    char *room = mmap(hint, size + DARWIN_PAGE_SIZE, PROT_NONE,
                      MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED)
        return MAP_FAILED;
    size_t lead = -(uintptr_t)room % DARWIN_PAGE_SIZE;
    if (lead)
        munmap(room, lead);
    munmap(room + lead + size, DARWIN_PAGE_SIZE - lead);
    return room + lead;
}

bool memory_map_if_free(char *address, size_t size, int protection, int flags) {
    char *start = mmap(address, size, protection, flags, -1, 0);
    if (start != MAP_FAILED && start != address)
        munmap(start, size);
    return start == address;
}

// Grows fresh private memory at one end and trims the other, which unlike a second mapping takes
// the same time at any size: qemu works through every page of one. Null if it is hemmed in.
static char *shift_to_page(char *start, size_t size, int protection, int flags) {
    size_t down = (uintptr_t)start % DARWIN_PAGE_SIZE, up = DARWIN_PAGE_SIZE - down;
    if (memory_map_if_free(start - down, down, protection, flags)) {
        munmap(start + size - down, down);
        return start - down;
    }
    if (!memory_map_if_free(start + size, up, protection, flags))
        return nullptr;
    munmap(start, up);
    return start + up;
}

static char *map_aligned(void *hint, size_t size, int protection, int flags, int fd, off_t offset) {
    char *start = mmap(hint, size, protection, flags, fd, offset);
    if (start == MAP_FAILED || is_page_aligned((uintptr_t)start))
        return start;
    bool is_fresh = flags & MAP_ANON && flags & MAP_PRIVATE;
    char *shifted = is_fresh ? shift_to_page(start, size, protection, flags) : nullptr;
    if (shifted)
        return shifted;
    munmap(start, size);
    char *room = reserve_aligned(hint, size);
    if (room == MAP_FAILED)
        return MAP_FAILED;
    start = mmap(room, size, protection, flags | MAP_FIXED, fd, offset);
    if (start == MAP_FAILED)
        munmap(room, size);
    return start;
}

// The rest of the page in which a file ends reads as zeros, but the host's smaller pages there
// would fault. What a shared mapping asked for stays with the file, which may yet grow.
static bool pad_last_page(char *start, size_t length, int protection, int flags, int fd,
                          off_t offset) {
    struct stat file;
    if (fstat(fd, &file) || !S_ISREG(file.st_mode) || file.st_size <= offset)
        return true;
    size_t backed = file.st_size - offset, host_page = getpagesize();
    size_t end = darwin_page_ceiling(backed);
    size_t kept = flags & MAP_SHARED && length > backed ? length : backed;
    kept = (kept + host_page - 1) & -host_page;
    if (kept >= end || end > darwin_page_ceiling(length))
        return true;
    int zeros = MAP_PRIVATE | MAP_ANON | MAP_FIXED;
    return mmap(start + kept, end - kept, protection, zeros, -1, 0) != MAP_FAILED;
}

static void *fail_to_map(int error) {
    errno = error;
    return MAP_FAILED;
}

void *darwin_mmap(void *address, size_t length, int protection, int flags, int fd, int64_t offset) {
    long host_flags;
    size_t size = darwin_page_ceiling(length);
    if (!size || !is_page_aligned(offset) || !are_valid_map_flags(flags, fd) ||
        !flags_to_host(TABLE(map_flags), flags, &host_flags) ||
        (flags & DARWIN_MAP_FIXED && !is_page_aligned((uintptr_t)address)))
        return fail_to_map(DARWIN_EINVAL);

    // Darwin sets no swap aside, and programs count on that to reserve far more than they use.
    host_flags |= MAP_NORESERVE;
    protection = prepare_protection(protection);
    void *hint = (void *)darwin_page_ceiling((uintptr_t)address);
    bool is_file = !(flags & DARWIN_MAP_ANON);
    char *start = map_aligned(hint, size, protection, host_flags, is_file ? fd : -1, offset);
    if (start == MAP_FAILED)
        return fail_to_map(errno_to_darwin(errno));
    if (is_file && (int)DARWIN_PAGE_SIZE > SMALLEST_HOST_PAGE &&
        !pad_last_page(start, length, protection, host_flags, fd, offset)) {
        munmap(start, size);
        return fail_to_map(DARWIN_ENOMEM);
    }
    return start;
}

// The whole pages that a range touches.
struct pages {
    char *start;
    size_t size;
};

static bool find_pages(const void *address, size_t length, struct pages *pages) {
    uintptr_t start = darwin_page_floor((uintptr_t)address);
    uintptr_t end = length ? darwin_page_ceiling((uintptr_t)address + length) : start;
    *pages = (struct pages){(char *)start, end - start};
    return pages->size >= length && end >= start;
}

static bool find_aligned_pages(const void *address, size_t length, struct pages *pages) {
    return is_page_aligned((uintptr_t)address) && find_pages(address, length, pages);
}

int darwin_munmap(void *address, size_t length) {
    struct pages pages;
    if (!find_aligned_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(munmap(pages.start, pages.size));
}

int darwin_mprotect(void *address, size_t length, int protection) {
    struct pages pages;
    if (!find_aligned_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(mprotect(pages.start, pages.size, prepare_protection(protection)));
}

// The host's MADV_DONTNEED destroys the contents, which Darwin's keeps.
static const struct translation advices[] = {
    SAME_NAME(MADV_NORMAL),
    SAME_NAME(MADV_RANDOM),
    SAME_NAME(MADV_SEQUENTIAL),
    SAME_NAME(MADV_WILLNEED),
    SAME_NAME(MADV_FREE),
    {DARWIN_MADV_FREE_REUSABLE, MADV_FREE},
    {DARWIN_MADV_DONTNEED, MADV_COLD},
};

int darwin_madvise(void *address, size_t length, int advice) {
    struct pages pages;
    if (advice < 0 || advice > DARWIN_MADV_ZERO || !find_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    if (advice == DARWIN_MADV_ZERO || advice == DARWIN_MADV_PAGEOUT)
        return darwin_fail(DARWIN_ENOTSUP);
    int host = value_to_host(TABLE(advices), advice, -1);
    if (host == MADV_FREE) {
        // Only pages that lie wholly within the range may lose their contents.
        uintptr_t start = darwin_page_ceiling((uintptr_t)address);
        uintptr_t end = darwin_page_floor((uintptr_t)address + length);
        pages = (struct pages){(char *)start, end > start ? end - start : 0};
    }
    // The host refuses advice that does not suit a mapping; Darwin refuses only unmapped memory.
    int saved_errno = errno;
    if (host != -1 && madvise(pages.start, pages.size, host) && errno == ENOMEM)
        return darwin_fail(DARWIN_EINVAL);
    errno = saved_errno;
    return 0;
}

static const struct translation sync_flags[] = {
    SAME_NAME(MS_ASYNC),      SAME_NAME(MS_SYNC),        SAME_NAME(MS_INVALIDATE),
    {DARWIN_MS_KILLPAGES, 0}, {DARWIN_MS_DEACTIVATE, 0},
};

int darwin_msync(void *address, size_t length, int flags) {
    struct pages pages;
    long host_flags;
    if (!find_aligned_pages(address, length, &pages) ||
        !flags_to_host(TABLE(sync_flags), flags, &host_flags))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(msync(pages.start, pages.size, host_flags));
}

static int change_locking(int (*change)(const void *, size_t), const void *address, size_t length) {
    struct pages pages;
    if (!find_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(change(pages.start, pages.size));
}

int darwin_mlock(const void *address, size_t length) {
    return change_locking(mlock, address, length);
}

int darwin_munlock(const void *address, size_t length) {
    return change_locking(munlock, address, length);
}

// Darwin has the names, and its kernel has never had the calls.
int darwin_mlockall() { return darwin_fail(DARWIN_ENOSYS); }

// Unmapped pages are no error on Darwin: they are just not resident.
int darwin_mincore(const void *address, size_t length, char *residency) {
    struct pages pages;
    if (!find_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    for (size_t at = 0; at < pages.size; at += DARWIN_PAGE_SIZE) {
        unsigned char parts[DARWIN_PAGE_SIZE / SMALLEST_HOST_PAGE] = {}, any = 0;
        mincore(pages.start + at, DARWIN_PAGE_SIZE, parts);
        for (size_t i = 0; i < sizeof parts; i++)
            any |= parts[i];
        *residency++ = any & DARWIN_MINCORE_INCORE;
    }
    return 0;
}

int darwin_minherit(void *address, size_t length, int inheritance) {
    enum { INHERIT_SHARE, INHERIT_COPY, INHERIT_NONE };
    struct pages pages;
    if ((unsigned)inheritance > INHERIT_NONE || !find_pages(address, length, &pages))
        return darwin_fail(DARWIN_EINVAL);
    if (inheritance == INHERIT_SHARE)
        stop_program("minherit: Linux cannot start to share memory that is already mapped");
    int advice = inheritance == INHERIT_NONE ? MADV_DONTFORK : MADV_DOFORK;
    return madvise(pages.start, pages.size, advice) ? darwin_fail(DARWIN_EINVAL) : 0;
}

// The kernel reads the word to compare it, and then moves no waiter.
bool memory_is_readable(const void *address) {
    int saved_errno = errno;
    uintptr_t word = (uintptr_t)address & -sizeof(int);
    bool is_readable =
        syscall(SYS_futex, word, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0, word, 0) == 0 || errno == EAGAIN;
    errno = saved_errno;
    return is_readable;
}

// Has the kernel add 0 to the word atomically, which fails on a read-only page.
bool memory_is_writable(const void *address) {
    uintptr_t word = (uintptr_t)address & ~(uintptr_t)3;
    int saved_errno = errno, unwatched = 0;
    long result = syscall(SYS_futex, &unwatched, FUTEX_WAKE_OP_PRIVATE, 0, 0L, word,
                          FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0));
    errno = saved_errno;
    return result >= 0;
}
