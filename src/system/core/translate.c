#include "system/core/translate.h"

long value_to_host(const struct translation *pairs, size_t count, long darwin, long missing) {
    for (size_t i = 0; i < count; i++)
        if (pairs[i].darwin == darwin)
            return pairs[i].host;
    return missing;
}

long value_to_darwin(const struct translation *pairs, size_t count, long host, long missing) {
    for (size_t i = 0; i < count; i++)
        if (pairs[i].host == host)
            return pairs[i].darwin;
    return missing;
}

bool flags_to_host(const struct translation *pairs, size_t count, long darwin, long *host) {
    *host = 0;
    for (size_t i = 0; i < count && darwin; i++) {
        if ((darwin & pairs[i].darwin) == pairs[i].darwin) {
            *host |= pairs[i].host;
            darwin &= ~pairs[i].darwin;
        }
    }
    return darwin == 0;
}

long flags_to_darwin(const struct translation *pairs, size_t count, long host) {
    long darwin = 0;
    for (size_t i = 0; i < count && host; i++) {
        if (pairs[i].host && (host & pairs[i].host) == pairs[i].host) {
            darwin |= pairs[i].darwin;
            host &= ~pairs[i].host;
        }
    }
    return darwin;
}
