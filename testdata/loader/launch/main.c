#include "check.h"

#include <crt_externs.h>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <signal.h>
#include <unistd.h>

extern char **environ;
extern uintptr_t __stack_chk_guard;
extern const struct mach_header_64 _mh_execute_header;

struct program_vars {
    const void *header;
    int *argc;
    char ***argv, ***environ;
    const char **progname;
};

static char **seen_argv, **seen_envp, **seen_apple;
static volatile char zero_filled[1 << 20];

__attribute__((constructor)) static void start(int argc, char **argv, char **envp, char **apple,
                                               const struct program_vars *vars) {
    seen_argv = argv, seen_envp = envp, seen_apple = apple;
    CHECK(vars->header == &_mh_execute_header);
    CHECK(*vars->argc == argc && *vars->argv == argv && *vars->environ == envp);
    CHECK(vars->argc == _NSGetArgc() && vars->environ == &environ);
    CHECK(*vars->progname == getprogname());
}

static int recurse(int depth) {
    volatile char frame[1 << 16];
    frame[0] = 1;
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static void check_start(char **argv, char **envp, char **apple) {
    CHECK(argv == seen_argv && envp == seen_envp && apple == seen_apple);
    CHECK_STRING(argv[1], "two words");
    CHECK_STRING(argv[2], "é");
    CHECK(envp == argv + 4);
    while (*envp)
        envp++;
    CHECK(apple == envp + 1);
    CHECK_STRING(apple[0], "executable_path=./main");
    CHECK(strncmp(apple[1], "stack_guard=0x", 14) == 0);
    CHECK(__stack_chk_guard != 0 && (__stack_chk_guard & 0xff00) == 0);
    CHECK((uintptr_t)&_mh_execute_header % getpagesize() == 0);
    for (size_t i = 0; i < sizeof zero_filled; i++)
        CHECK(zero_filled[i] == 0);
    CHECK_EQUAL(open("/dev/null", O_RDONLY), 3);

    char small[4];
    uint32_t size = sizeof small;
    CHECK_EQUAL(_NSGetExecutablePath(small, &size), -1);
    CHECK(size > sizeof small);
}

int main(int argc, char **argv, char **envp, char **apple) {
    char path[1024];
    uint32_t size = sizeof path;
    if (strcmp(argv[1], "exit") == 0)
        return 42;
    if (strcmp(argv[1], "signal") == 0)
        raise(SIGTERM);
    else if (strcmp(argv[1], "address") == 0)
        printf("%p\n", (void *)&_mh_execute_header);
    else if (strcmp(argv[1], "argv0") == 0)
        puts(argv[0]);
    else if (strcmp(argv[1], "recurse") == 0)
        puts(recurse(800) == 800 ? "deep" : "wrong");
    else if (strcmp(argv[1], "path") == 0 && _NSGetExecutablePath(path, &size) == 0)
        printf("%s %s\n", path, getprogname());
    else
        check_start(argv, envp, apple), puts("ok");
    return 0;
}
