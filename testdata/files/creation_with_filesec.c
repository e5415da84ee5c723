#include "check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static int mode_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode : -1;
}

int main() {
    umask(0);
    filesec_t security = filesec_init();
    filesec_set_property(security, FILESEC_MODE, &(mode_t){0750});
    CHECK(openx_np("file", O_CREAT | O_WRONLY, security) >= 0 &&
          mode_of("file") == (S_IFREG | 0750));
    CHECK(mkdirx_np("folder", security) == 0 && mode_of("folder") == (S_IFDIR | 0750));
    CHECK(mkfifox_np("fifo", security) == 0 && mode_of("fifo") == (S_IFIFO | 0750));
    filesec_set_property(security, FILESEC_OWNER, &(uid_t){geteuid() + 1});
    CHECK_FAILS(mkdirx_np("theirs", security), ENOTSUP);
}
