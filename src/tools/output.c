#include "tools/output.h"

#include "loader/support/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int finish_output(const char *tool, int status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain(tool, "standard output", strerror(errno));
    return EXIT_FAILURE;
}

void print_and_exit(const char *tool, const char *text) {
    fputs(text, stdout);
    exit(finish_output(tool, EXIT_SUCCESS));
}
