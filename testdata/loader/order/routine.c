#include <stdio.h>

void routine(void) { puts("routine"); }
__attribute__((constructor)) static void constructor(void) { puts("constructor"); }
static void terminator(void) { puts("terminator"); }

__attribute__((used, section("__DATA,__mod_term_func,mod_term_funcs"))) static void (*entry)(void) =
    terminator;
