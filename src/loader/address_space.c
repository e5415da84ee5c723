#include "loader/address_space.h"

#include <errno.h>
#include <sys/mman.h>

// Like macOS, we place images a little above 4 GiB. We pick the addresses ourselves because qemu
// does not randomise, and knows nothing of 16 KiB pages.
constexpr uint64_t REGION_START = UINT64_C(4) << 30;
constexpr uint64_t REGION_RANDOM_PART = UINT64_C(32) << 30;
constexpr uint64_t REGION_END = UINT64_C(56) << 30;

static uintptr_t next_address;

static int flags_for(int fd) { return MAP_PRIVATE | MAP_NORESERVE | (fd < 0 ? MAP_ANONYMOUS : 0); }

bool map_over(void *start, size_t size, int protection, int fd, uint64_t offset) {
    return mmap(start, size, protection, flags_for(fd) | MAP_FIXED, fd, (off_t)offset) !=
           MAP_FAILED;
}

static void *map_aligned_anywhere(size_t size, int protection, int fd, uint64_t offset) {
    size_t slack = darwin_page_size();
    uint8_t *reserved = mmap(nullptr, size + slack, PROT_NONE, flags_for(-1), -1, 0);
    if (reserved == MAP_FAILED)
        return MAP_FAILED;
    uint8_t *start = (uint8_t *)round_up((uintptr_t)reserved, slack);
    if (start > reserved)
        munmap(reserved, (size_t)(start - reserved));
    munmap(start + size, slack - (size_t)(start - reserved));
    if (map_over(start, size, protection, fd, offset))
        return start;
    munmap(start, size);
    return MAP_FAILED;
}

static void choose_region() {
    if (!next_address)
        next_address =
            REGION_START + round_up(context.random % REGION_RANDOM_PART, darwin_page_size());
}

void *map_at_random(size_t size, int protection, int fd, uint64_t offset) {
    choose_region();
    size = round_up(size, darwin_page_size());
    uintptr_t hint = next_address + size <= REGION_END ? next_address : 0;
    void *start = mmap((void *)hint, size, protection, flags_for(fd), fd, (off_t)offset);
    if (start != MAP_FAILED && (uintptr_t)start % darwin_page_size()) {
        munmap(start, size);
        start = map_aligned_anywhere(size, protection, fd, offset);
    }
    if (start == MAP_FAILED)
        return nullptr;
    next_address += hint ? size : 0;
    return start;
}

void *map_stack(size_t size) {
    enum { GUARD_SIZE = 1 << 20 };
    choose_region();
    next_address += GUARD_SIZE;
    return map_at_random(size, PROT_READ | PROT_WRITE, -1, 0);
}

// qemu treats MAP_FIXED_NOREPLACE as a hint, so ask with a hint and check the answer.
void *map_exactly(uintptr_t address, size_t size, int protection, int fd, uint64_t offset) {
    void *start = mmap((void *)address, size, protection, flags_for(fd), fd, (off_t)offset);
    if (start == MAP_FAILED)
        return nullptr;
    if ((uintptr_t)start == address)
        return start;
    munmap(start, size);
    errno = EEXIST;
    return nullptr;
}

void unmap_for_reuse(void *start, size_t size) {
    munmap(start, size);
    if ((uintptr_t)start + size == next_address)
        next_address -= size;
}
