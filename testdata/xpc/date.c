#include "check.h"

#include <time.h>
#include <xpc/xpc.h>

int main(void) {
    xpc_object_t date = xpc_date_create(-5);
    CHECK(xpc_get_type(date) == XPC_TYPE_DATE);
    xpc_release(xpc_retain(date));
    CHECK_EQUAL(xpc_date_get_value(date), -5);
    xpc_release(date);

    uint64_t before = clock_gettime_nsec_np(CLOCK_REALTIME);
    CHECK(llabs(xpc_date_get_value(xpc_date_create_from_current()) - (int64_t)before) <
          3600000000000);
}
