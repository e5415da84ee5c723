// fmtcheck: whether one printf format can stand in for another.
#include "system/stdio/conversion.h"

#include <string.h>

// Moves on to the next conversion that takes arguments. False if there is none.
static bool next_with_arguments(const char **cursor, struct conversion *out) {
    int used = 0;
    while (used == 0 && (*cursor = strchr(*cursor, '%'))) {
        ++*cursor;
        parse_conversion(cursor, out, &used, false);
    }
    return used > 0;
}

static bool takes_same_arguments(const struct conversion *left, const struct conversion *right) {
    bool is_same_pointer = left->letter == right->letter && left->length == right->length;
    return left->type == right->type && (left->type != ARGUMENT_POINTER || is_same_pointer) &&
           left->width_argument == right->width_argument &&
           left->precision_argument == right->precision_argument &&
           left->value_argument == right->value_argument;
}

const char *darwin_fmtcheck(const char *suspect, const char *fallback) {
    const char *suspect_cursor = suspect, *fallback_cursor = fallback;
    struct conversion asked, given;
    while (suspect && next_with_arguments(&suspect_cursor, &asked))
        if (!next_with_arguments(&fallback_cursor, &given) || !takes_same_arguments(&asked, &given))
            return fallback;
    return suspect ? suspect : fallback;
}
