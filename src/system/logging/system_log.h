// Where syslog and os_log messages go: to the host's log, or to standard error if the environment
// has OS_ACTIVITY_DT_MODE, which shows them there on macOS too.
#pragma once

#include "arch/arch.h"

bool system_log_is_on_stderr();

// As vasprintf, and %m is the text of errno. Null on failure.
char *system_log_format(const char *format, darwin_va_list list);

// A null or empty sender is the program's name.
const char *system_log_sender(const char *sender);

void system_log_write(int priority, const char *sender, const char *message);
