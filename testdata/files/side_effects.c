// The descriptors that a call opens for itself cost the program neither a number nor a lock.
#include "fixtures.h"

static void check_opens_lowest(const char *path, int flags) {
    int lowest = dup(STDERR_FILENO);
    close(lowest);
    CHECK_EQUAL(open(path, flags), lowest);
    close(lowest);
}

static void numbers() {
    make_tree();
    check_opens_lowest("tree/a.c", O_NOFOLLOW_ANY);
    check_opens_lowest("tree/sub/c.c", O_NOFOLLOW_ANY);
    check_opens_lowest("/System/Library/CoreServices/SystemVersion.plist", O_RDONLY);
}

static void locks() {
    int fd = open("locked", O_WRONLY | O_CREAT, 0600);
    struct flock lock = {.l_type = F_WRLCK};
    CHECK_EQUAL(fcntl(fd, F_SETLK, &lock), 0);
    CHECK_EQUAL(fchflags(fd, UF_NODUMP), 0);
    CHECK_EQUAL(fcntl(fd, F_OFD_GETLK, &lock), 0);
    CHECK_EQUAL(lock.l_type, F_WRLCK);
}

int main() {
    numbers();
    locks();
}
