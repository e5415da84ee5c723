#include "check.h"

#include <err.h>
#include <stdint.h>

extern void *last_allocated, *last_freed;
extern int is_exhausted;

void *reallocarray(void *, size_t, size_t) __asm__("_reallocarray$DARWIN_EXTSN");

int main() {
    char *copy = strdup("text");
    CHECK(copy == last_allocated);
    CHECK(!reallocf(copy, SIZE_MAX / 2));
    CHECK(copy == last_freed);
    char *array = reallocarray(nullptr, 100, 8);
    CHECK(array == last_allocated);

    is_exhausted = 1;
    errno = ENOMEM;
    perror("prefix");
    warn("%d bytes", 8);
}
