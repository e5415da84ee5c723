#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char **argv) {
    int status = system(argv[argc - 1]);
    return WEXITSTATUS(status);
}
