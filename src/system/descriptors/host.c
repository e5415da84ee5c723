#include "system/descriptors/host.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

long close_after(int fd, long result) {
    int error = errno;
    close(fd);
    errno = error;
    return result;
}

struct descriptor_link link_to_descriptor(int fd) {
    struct descriptor_link link;
    snprintf(link.path, sizeof link.path, "/proc/self/fd/%d", fd);
    return link;
}

int host_socket_option(int fd, int name) {
    int value;
    return getsockopt(fd, SOL_SOCKET, name, &value, &(socklen_t){sizeof value}) == 0 ? value : -1;
}

unsigned host_read_events_now(int fd) {
    struct pollfd entry = {fd, POLLIN | POLLRDHUP};
    poll(&entry, 1, 0);
    return entry.revents;
}
