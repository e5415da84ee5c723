// Pseudo-terminals.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/files/files.h"
#include "system/process/process.h"
#include "system/terminal/terminal.h"

#include <pty.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

int darwin_posix_openpt(int flags) { return darwin_open("/dev/ptmx", flags, 0); }

// Unlike glibc's, it returns -1.
int darwin_ptsname_r(int fd, char *name, size_t size) {
    if (!name)
        return darwin_fail(DARWIN_EINVAL);
    return ptsname_r(fd, name, size) ? darwin_fail_from_host() : 0;
}

int darwin_openpty(int *primary, int *replica, char *name, const struct darwin_termios *settings,
                   const struct winsize *size) {
    if (openpty(primary, replica, name, nullptr, size) < 0)
        return darwin_fail_from_host();
    if (settings)
        darwin_tcsetattr(*replica, DARWIN_TCSAFLUSH, settings);
    return 0;
}

int darwin_login_tty(int fd) {
    setsid();
    if (ioctl(fd, TIOCSCTTY, 0) < 0)
        return darwin_fail_from_host();
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        darwin_dup2(fd, stream);
    if (fd > STDERR_FILENO)
        darwin_close(fd);
    return 0;
}

pid_t darwin_forkpty(int *primary, char *name, const struct darwin_termios *settings,
                     const struct winsize *size) {
    int replica;
    if (darwin_openpty(primary, &replica, name, settings, size) < 0)
        return -1;
    pid_t child = darwin_fork();
    if (child <= 0)
        close_after(*primary, 0);
    if (child == 0)
        darwin_login_tty(replica);
    else
        close_after(replica, 0);
    return child;
}
