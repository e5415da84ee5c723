#include "loader/runtime/errors.h"

#include "loader/support/memory.h"
#include "loader/support/report.h"

static thread_local char *message;
static thread_local bool unreported;

void clear_error() { unreported = false; }

void set_error_from_failure() {
    loader_free(message);
    message = loader_copy_string(failure_text());
    unreported = true;
}

char *darwin_dlerror() {
    static char no_memory[] = "out of memory";
    char *result = !unreported ? nullptr : message ? message : no_memory;
    unreported = false;
    TRACE(TRACE_APIS, "dlerror() => %s%s%s", result ? "'" : "", result ? result : "NULL",
          result ? "'" : "");
    return result;
}

void free_thread_error() {
    loader_free(message);
    message = nullptr;
    unreported = false;
}
