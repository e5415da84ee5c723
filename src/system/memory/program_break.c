// Darwin has no program break. Its sbrk hands out a small region of its own, and brk always fails.
#include "system/core/errors.h"
#include "system/memory/mapping.h"

#include <sys/mman.h>

enum { REGION_SIZE = 4 << 20 };

void *darwin_brk() {
    errno = DARWIN_ENOMEM;
    return MAP_FAILED;
}

void *darwin_sbrk(int change) {
    static char *region;
    static long used;
    if (!region) {
        char *mapped = darwin_mmap(nullptr, REGION_SIZE, PROT_READ | PROT_WRITE,
                                   DARWIN_MAP_PRIVATE | DARWIN_MAP_ANON, -1, 0);
        if (mapped == MAP_FAILED)
            return MAP_FAILED;
        region = mapped;
    }
    if (used + change < 0 || used + change > REGION_SIZE)
        return darwin_brk();
    used += change;
    return region + used - change;
}
