#define QUOTED(word) #word
#define STRING(word) QUOTED(word)

// An image takes part in coalescing only if it has some weak definition.
__attribute__((weak)) int marker;

#ifndef STRONG
__attribute__((weak))
#endif
const char *shared = STRING(NAME);

const char *NAME() { return shared; }
