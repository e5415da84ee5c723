// Control messages. Darwin's have a shorter header than Linux's, and are aligned to 4 bytes.
#pragma once

#include "system/sockets/abi.h"

#include <sys/socket.h>

// Darwin takes 2,048 bytes of them at most, which Linux's headers can double.
struct host_control {
    alignas(struct cmsghdr) char bytes[4096];
};

// Points `host` at the translation, which is built in `buffer`. Returns a Darwin error.
int control_to_host(const struct darwin_msghdr *darwin, struct msghdr *host,
                    struct host_control *buffer);

// Sets the length, and MSG_CTRUNC if need be. Descriptors that do not fit are closed.
void control_to_darwin(struct msghdr *host, struct darwin_msghdr *darwin);
