// What all of mydyld-info shares.
#pragma once

#include "loader/context.h"
#include "loader/image.h"
#include "loader/support/report.h"

#define TOOL_NAME "mydyld-info"

enum status {
    STATUS_FINE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_MACOS_REFUSES = 3,
    STATUS_MYDYLD_LACKS = 4,
};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Ends the tool with a failure that is no fault of the file's, such as running out of memory.
void must(bool succeeded);

#define APPEND(list, ...) \
    (must(LIST_RESERVE(list, (list)->count + 1)), (list)->items[(list)->count++] = (__VA_ARGS__))
