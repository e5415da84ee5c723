// What other files need from sockets. Addresses, flags and errno are all Darwin's.
#pragma once

#include "system/sockets/abi.h"

#include <sys/types.h>

ssize_t darwin_sendmsg(int descriptor, const struct darwin_msghdr *message, int flags);

// The requests of ioctl's groups 's' and 'i'.
int sockets_ioctl(int descriptor, unsigned request, void *argument);

// sysctl for a name that starts with CTL_NET, PF_ROUTE.
int sockets_route_sysctl(const int *name, unsigned count, void *old, size_t *old_size);
