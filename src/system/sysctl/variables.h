// The sysctl variables that have a single value, as opposed to tables such as kern.proc.
#pragma once

#include "system/sysctl/reply.h"

bool variable_mib(const char *name, int mib[2]);
int reply_variable(struct reply *reply, const int mib[2]);
