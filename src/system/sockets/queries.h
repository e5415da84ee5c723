// What Darwin's read-only socket options say. Each returns 0, or -1 with a Darwin errno.
#pragma once

#include "system/sockets/abi.h"

#include <sys/types.h>

int socket_peer_credentials(int descriptor, struct darwin_xucred *credentials, pid_t *process);
int socket_connection_info(int descriptor, struct darwin_tcp_connection_info *info);
