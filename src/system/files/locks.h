// fcntl's record locks.
#pragma once

#include "system/files/abi.h"

// `command` is the host's. These leave a Darwin errno.
int lock_record(int fd, int command, struct darwin_flock *lock);
int lock_record_until_timeout(int fd, int command, struct darwin_flocktimeout *request);
