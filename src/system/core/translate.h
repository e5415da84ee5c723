// Tables that pair a Darwin constant with the host's. One table serves both directions; where a
// value has several partners, the first pair wins.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

struct translation {
    long darwin, host;
};

// For a constant that has one name on both systems.
#define SAME_NAME(name) {DARWIN_##name, name}

// Expands to a table's two arguments.
#define TABLE(pairs) (pairs), COUNT_OF(pairs)

// The partner of one value, or `missing`.
long value_to_host(const struct translation *pairs, size_t count, long darwin, long missing);
long value_to_darwin(const struct translation *pairs, size_t count, long host, long missing);

// False if a bit has no partner: dropping it would pretend that a request was honoured.
bool flags_to_host(const struct translation *pairs, size_t count, long darwin, long *host);

// Leaves out host bits that Darwin cannot express.
long flags_to_darwin(const struct translation *pairs, size_t count, long host);
