// A program's operator new replaces the library's, even for the library itself.
// flags: -lc++
// linkers: lld ld64
#include "check.h"

#include <new>
#include <string>

static int allocations, releases;

void *operator new(size_t size) {
    allocations++;
    if (void *memory = malloc(size))
        return memory;
    throw std::bad_alloc();
}

void operator delete(void *memory) noexcept {
    releases++;
    free(memory);
}

int main() {
    allocations = releases = 0;
    std::to_string(1e100); // made in libc++
    CHECK(allocations > 0 && releases == allocations);

    // The forms that it did not replace are libc++abi's, which call the ones that it did.
    allocations = releases = 0;
    operator delete[](operator new[](8));
    operator delete(operator new(8, std::nothrow), 8);
    CHECK(allocations == 2 && releases == 2);
    CHECK(operator new(SIZE_MAX / 2, std::nothrow) == nullptr);
}
