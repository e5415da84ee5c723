// libgreeter.dylib, which the program needs. Its initializer relies on that of libwords.dylib.
#include <stdio.h>

extern const char *greeting;
static char opening[32];

__attribute__((constructor)) static void prepare() {
    snprintf(opening, sizeof opening, "%s from", greeting);
}

void greet(const char *system, const char *processor) {
    printf("%s %s on %s\n", opening, system, processor);
}
