// What the other subjects use of terminals. These leave a Darwin errno.
#pragma once

#include "system/terminal/abi.h"

int darwin_ioctl(int fd, unsigned long request, void *argument);
int darwin_isatty(int fd);
int darwin_tcgetattr(int fd, struct darwin_termios *settings);
int darwin_tcsetattr(int fd, int when, const struct darwin_termios *settings);
int darwin_tcflow(int fd, int action);
int darwin_tcflush(int fd, int queues);
