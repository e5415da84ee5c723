// Start-up code in each of the three old styles.
#include "check.h"

#include <crt_externs.h>

extern char _mh_execute_header;
int main(int argc, char **argv);

int NXArgc;
char **NXArgv, **environ;
const char *__progname;

#define VARIABLES &_mh_execute_header, &NXArgc, &NXArgv, &environ, &__progname
#define IN_SECTION(name) __attribute__((used, section("__DATA," name)))

#if defined PROGRAM_VARS
IN_SECTION("__program_vars") static void *volatile variables[] = {VARIABLES};
#elif defined DYLD_SECTION
IN_SECTION("__dyld") static void *volatile dyld[] = {nullptr, nullptr, VARIABLES};
#else
IN_SECTION("__dyld") static void *volatile dyld[] = {nullptr, nullptr};
#endif

__asm__(".globl start\nstart: mov %rsp, %rdi\nand $-16, %rsp\ncall _enter");

void enter(long *stack) {
    puts("crt");
#ifdef SHORT_DYLD_SECTION
    void (*initialize)();
    ((int (*)(const char *, void *))dyld[1])("__dyld_make_delayed_module_initializer_calls",
                                             (void *)&initialize);
    initialize();
#else
    CHECK(NXArgc == stack[0] && NXArgv == (char **)stack + 1 && _NSGetEnviron() == &environ);
    CHECK(environ == NXArgv + NXArgc + 1 && __progname == getprogname());
#endif
    exit(main((int)stack[0], (char **)stack + 1));
}
