#include <stdio.h>

void routine() { puts("routine"); }
__attribute__((constructor)) static void constructor() { puts("constructor"); }
static void terminator() { puts("terminator"); }

__attribute__((used, section("__DATA,__mod_term_func,mod_term_funcs"))) static void (*entry)() =
    terminator;
