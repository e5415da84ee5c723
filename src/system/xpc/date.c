// XPC's date objects, of which every Go program makes one as it starts. There is no other XPC.
#include "system/core/errors.h"
#include "system/time/nanoseconds.h"

#include <stdatomic.h>
#include <stdlib.h>

// Only its address matters.
const char darwin__xpc_type_date[8];

struct date {
    const void *type;
    atomic_long references;
    int64_t nanoseconds; // since 1970
};

struct date *darwin_xpc_date_create(int64_t nanoseconds) {
    struct date *date = malloc(sizeof *date);
    if (!date)
        stop_program("xpc_date_create: out of memory");
    *date = (struct date){darwin__xpc_type_date, 1, nanoseconds};
    return date;
}

struct date *darwin_xpc_date_create_from_current(void) {
    return darwin_xpc_date_create(clock_nanoseconds(CLOCK_REALTIME));
}

int64_t darwin_xpc_date_get_value(const struct date *date) { return date->nanoseconds; }
const void *darwin_xpc_get_type(const struct date *date) { return date->type; }

struct date *darwin_xpc_retain(struct date *date) {
    date->references++;
    return date;
}

void darwin_xpc_release(struct date *date) {
    if (--date->references == 0)
        free(date);
}
