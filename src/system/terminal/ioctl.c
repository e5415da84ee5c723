#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/files.h"
#include "system/signals/signals.h"
#include "system/sockets/sockets.h"
#include "system/terminal/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

// Requests whose argument means the same on both systems.
static const struct translation plain_requests[] = {
    SAME_NAME(FIONBIO),          SAME_NAME(FIONREAD),  SAME_NAME(FIOCLEX),
    SAME_NAME(FIONCLEX),         SAME_NAME(FIOASYNC),  SAME_NAME(TIOCGWINSZ),
    SAME_NAME(TIOCSWINSZ),       SAME_NAME(TIOCGPGRP), SAME_NAME(TIOCSPGRP),
    SAME_NAME(TIOCEXCL),         SAME_NAME(TIOCNXCL),  SAME_NAME(TIOCGETD),
    SAME_NAME(TIOCSETD),         SAME_NAME(TIOCSBRK),  SAME_NAME(TIOCCBRK),
    SAME_NAME(TIOCOUTQ),         SAME_NAME(TIOCSTI),   SAME_NAME(TIOCNOTTY),
    SAME_NAME(TIOCPKT),          SAME_NAME(TIOCMSET),  SAME_NAME(TIOCMBIS),
    SAME_NAME(TIOCMBIC),         SAME_NAME(TIOCMGET),  {DARWIN_TIOCMODG, TIOCMGET},
    {DARWIN_TIOCMODS, TIOCMSET},
};

static const struct translation flow_requests[] = {
    {DARWIN_TIOCSTOP, TCOOFF},
    {DARWIN_TIOCSTART, TCOON},
    {DARWIN_TIOCIXOFF, TCIOFF},
    {DARWIN_TIOCIXON, TCION},
};

// A request encodes its group and the size of its argument.
static char group_of(unsigned request) { return (char)(request >> 8); }
static size_t argument_size(unsigned request) { return request >> 16 & 0x1fff; }

static int device_type(int fd, int *type) {
    enum { DISK = 2, TERMINAL = 3 };
    struct darwin_stat status;
    if (darwin_fstat(fd, &status) < 0)
        return -1;
    if (!S_ISBLK(status.st_mode) && !S_ISCHR(status.st_mode))
        return darwin_fail(DARWIN_ENOTTY);
    *type = S_ISBLK(status.st_mode) ? DISK : isatty(fd) ? TERMINAL : 0;
    return 0;
}

static int get_owner(int fd, int *owner) {
    if (!descriptor_is_open(fd))
        return -1;
    *owner = fcntl(fd, F_GETOWN);
    return 0;
}

static int control_flow(int fd, unsigned request) {
    long flow = value_to_host(TABLE(flow_requests), request, -1);
    if (flow >= 0)
        return darwin_result(tcflow(fd, (int)flow));
    return descriptor_is_open(fd) ? darwin_fail(DARWIN_ENOTTY) : -1;
}

// Only the low half of the request counts: callers often pass it as a sign-extended int.
int darwin_ioctl(int fd, unsigned long wide_request, void *argument) {
    unsigned request = (unsigned)wide_request;
    int *number = argument;
    fd = descriptor_visible(fd);
    if (argument_size(request) && !argument)
        return darwin_fail(DARWIN_EFAULT);
    long host = value_to_host(TABLE(plain_requests), request, -1);
    if (host >= 0)
        return darwin_result(ioctl(fd, host, argument));
    if (group_of(request) == 's' || group_of(request) == 'i')
        return sockets_ioctl(fd, request, argument);

    switch (request) {
    case DARWIN_FIOSETOWN:
        return darwin_result(fcntl(fd, F_SETOWN, *number));
    case DARWIN_FIOGETOWN:
        return get_owner(fd, number);
    case DARWIN_FIODTYPE:
        return device_type(fd, number);
    case DARWIN_TIOCGETA:
        return darwin_tcgetattr(fd, argument);
    case DARWIN_TIOCSETA:
        return darwin_tcsetattr(fd, DARWIN_TCSANOW, argument);
    case DARWIN_TIOCSETAW:
        return darwin_tcsetattr(fd, DARWIN_TCSADRAIN, argument);
    case DARWIN_TIOCSETAF:
        return darwin_tcsetattr(fd, DARWIN_TCSAFLUSH, argument);
    case DARWIN_TIOCFLUSH:
        return darwin_tcflush(fd, *number ? *number & DARWIN_TCIOFLUSH : DARWIN_TCIOFLUSH);
    case DARWIN_TIOCDRAIN:
        return darwin_result(tcdrain(fd));
    case DARWIN_TIOCSDTR:
    case DARWIN_TIOCCDTR:
        host = request == DARWIN_TIOCSDTR ? TIOCMBIS : TIOCMBIC;
        return darwin_result(ioctl(fd, host, &(int){TIOCM_DTR}));
    case DARWIN_TIOCSCTTY: // Linux reads an argument, and 1 would steal the terminal
        return darwin_result(ioctl(fd, TIOCSCTTY, 0));
    case DARWIN_TIOCSIG:
        return darwin_result(ioctl(fd, TIOCSIG, signal_to_host((int)(intptr_t)argument)));
    case DARWIN_TIOCPTYGRANT:
        return darwin_result(grantpt(fd));
    case DARWIN_TIOCPTYUNLK:
        return darwin_result(unlockpt(fd));
    case DARWIN_TIOCPTYGNAME:
        return ptsname_r(fd, argument, argument_size(request)) ? darwin_fail_from_host() : 0;
    default:
        return control_flow(fd, request);
    }
}

int darwin_isatty(int fd) {
    if (isatty(descriptor_visible(fd)))
        return 1;
    errno = errno == EBADF ? DARWIN_EBADF : DARWIN_ENOTTY;
    return 0;
}
