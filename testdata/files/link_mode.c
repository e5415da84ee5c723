// A copy of a link can be given the mode of the original.
#include "check.h"

#include <sys/stat.h>
#include <unistd.h>

int main() {
    struct stat status;
    CHECK(symlink("nowhere", "link") == 0 && lstat("link", &status) == 0);
    CHECK_EQUAL(lchmod("link", status.st_mode), 0);
    CHECK_FAILS(lchmod("link", 0700), ENOTSUP);
    CHECK_FAILS(lchmod("missing", 0777), ENOENT);
}
