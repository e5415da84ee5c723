// Prints its name, and the Linux program that is running it.
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    char loader[PATH_MAX] = "";
    if (argc < 1 || readlink("/proc/self/exe", loader, sizeof loader - 1) < 0)
        return 1;
    printf("%s %s\n", argv[0], loader);
}
