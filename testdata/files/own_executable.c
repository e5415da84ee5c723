// Programs that probe for Linux's link to their own file must go on to Darwin's way.
#include "check.h"

#include <fcntl.h>
#include <unistd.h>

int main(void) {
    char path[1024];
    CHECK_FAILS(readlink("/proc/self/exe", path, sizeof path), ENOENT);
    CHECK_FAILS(open("/proc/self/exe", O_RDONLY), ENOENT);
    CHECK_FAILS(access("/proc/self/exe", X_OK), ENOENT);
    CHECK(!realpath("/proc/self/exe", path) && errno == ENOENT);
}
