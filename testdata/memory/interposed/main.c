#include "check.h"

#include <stdint.h>

extern void *last_allocated, *last_freed;

int main(void) {
    char *copy = strdup("text");
    CHECK(copy == last_allocated);
    CHECK(!reallocf(copy, SIZE_MAX / 2));
    CHECK(copy == last_freed);
}
