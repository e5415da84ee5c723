#pragma once

#include "system/process/route.h"

// Replaces this process, with Darwin's rules. `folders` is as for search_path.
struct router darwin_router(bool searches, const char *folders);

// Darwin's number for what routing returned.
int route_error_to_darwin(int error);
