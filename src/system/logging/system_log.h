// Where syslog and os_log messages go: to the host's log, or to standard error if the environment
// has OS_ACTIVITY_DT_MODE, which shows them there on macOS too.
#pragma once

#include <stdbool.h>

bool system_log_is_on_stderr(void);

// A NULL sender is the program's name.
void system_log_write(int priority, const char *sender, const char *message);
