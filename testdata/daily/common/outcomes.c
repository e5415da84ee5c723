// A test that ends in the way that its argument names.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef __APPLE__
#error "this is meant to be built for macOS"
#endif

static void hang(void) {
    const char *path = getenv("STARTED");
    FILE *started = path ? fopen(path, "w") : NULL;
    if (started) {
        fprintf(started, "%d\n", getpid());
        fclose(started);
    }
    for (;;)
        pause();
}

int main(int argc, char **argv) {
    const char *outcome = argc > 1 ? argv[1] : "passes";
    assert(strcmp(outcome, "asserts") != 0);
    if (strcmp(outcome, "crashes") == 0)
        *(volatile int *)8 = 1;
    if (strcmp(outcome, "hangs") == 0)
        hang();
    puts(outcome);
    return strcmp(outcome, "passes") == 0 ? 0 : 3;
}
