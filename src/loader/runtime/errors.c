#include "loader/runtime/errors.h"

#include "loader/support/memory.h"
#include "loader/support/report.h"

static _Thread_local char *message;
static _Thread_local bool unreported;

void clear_error(void) { unreported = false; }

void set_error_from_failure(void) {
    loader_free(message);
    message = loader_copy_string(failure_text());
    unreported = true;
}

char *darwin_dlerror(void) {
    static char no_memory[] = "out of memory";
    char *result = !unreported ? NULL : message ? message : no_memory;
    unreported = false;
    TRACE(TRACE_APIS, "dlerror() => %s%s%s", result ? "'" : "", result ? result : "NULL",
          result ? "'" : "");
    return result;
}

void free_thread_error(void) {
    loader_free(message);
    message = NULL;
    unreported = false;
}
