// Prints its arguments and the variables that start with SHOW or LD_PRELOAD, or else its processor.
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

int main(int argc, char **argv, char **envp) {
    struct utsname names;
    uname(&names);
    if (argc > 1 && strcmp(argv[1], "--machine") == 0)
        return puts(names.machine) < 0;
    if (argc > 1000)
        return printf("%d", argc) < 0;
    for (int i = 0; i < argc; i++)
        printf("[%s]", argv[i]);
    for (; *envp; envp++)
        if (strncmp(*envp, "SHOW", 4) == 0 || strncmp(*envp, "LD_PRELOAD", 10) == 0)
            printf("{%s}", *envp);
}
