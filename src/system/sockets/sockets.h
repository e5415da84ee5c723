// What the rest of libSystem needs from sockets. Addresses, flags and errno are all Darwin's.
#pragma once

#include "system/sockets/abi.h"

#include <sys/types.h>

int darwin_socket(int family, int type, int protocol);
int darwin_socketpair(int family, int type, int protocol, int ends[2]);
int darwin_bind(int descriptor, const void *address, uint32_t length);
int darwin_listen(int descriptor, int backlog);
int darwin_accept(int descriptor, void *address, uint32_t *length);
int darwin_connect(int descriptor, const void *address, uint32_t length);
int darwin_shutdown(int descriptor, int how);
int darwin_getsockname(int descriptor, void *address, uint32_t *length);
int darwin_getpeername(int descriptor, void *address, uint32_t *length);
int darwin_getsockopt(int descriptor, int level, int name, void *value, uint32_t *size);
int darwin_setsockopt(int descriptor, int level, int name, const void *value, uint32_t size);

ssize_t darwin_sendto(int descriptor, const void *data, size_t size, int flags, const void *address,
                      uint32_t length);
ssize_t darwin_recvfrom(int descriptor, void *data, size_t size, int flags, void *address,
                        uint32_t *length);
ssize_t darwin_sendmsg(int descriptor, const struct darwin_msghdr *message, int flags);
ssize_t darwin_recvmsg(int descriptor, struct darwin_msghdr *message, int flags);
int darwin_sendfile(int file, int descriptor, off_t offset, off_t *length,
                    const struct darwin_sf_hdtr *extras, int flags);

// The requests of ioctl's groups 's' and 'i'.
int sockets_ioctl(int descriptor, unsigned long request, void *argument);

// sysctl for a name that starts with CTL_NET, PF_ROUTE.
int sockets_route_sysctl(const int *name, unsigned count, void *old, size_t *old_size);
