// The loader keeps no descriptor, signal or variable to itself. The first argument is how many
// descriptors the program was started with, and the others are its environment.
#include "check.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1024 };

static int open_descriptors() {
    int count = 0;
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void use_loader() {
    void *handle = dlopen("./library", 0);
    CHECK(handle && dlopen("/usr/lib/libc++.1.dylib", 0) && !dlopen("./absent", 0));
    CHECK_STRING(((const char *(*)())dlsym(handle, "which"))(), "which");
    CHECK_EQUAL(dlclose(handle), 0);
}

static void check_signals() {
    sigset_t blocked;
    CHECK(sigprocmask(SIG_BLOCK, nullptr, &blocked) == 0 && blocked == 0);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (number != SIGKILL && number != SIGSTOP)
            CHECK(sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL);
    }
}

// qemu reverses the environment.
static void check_environment(char **expected, char **environment) {
    int count = 0;
    for (; expected[count]; count++) {
        char *value = strchr(expected[count], '=');
        *value = '\0';
        CHECK_STRING(getenv(expected[count]), value + 1);
        CHECK(environment[count]);
    }
    CHECK(!environment[count]);
}

int main(int argc, char **argv, char **environment) {
    CHECK_EQUAL(open_descriptors(), atoi(argv[1]));
    if (atoi(argv[1]) == 0)
        CHECK_EQUAL(open("/dev/null", O_RDONLY), 0);
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        close(fd);
    use_loader();
    CHECK_EQUAL(open_descriptors(), 0);
    CHECK_EQUAL(open("/dev/null", O_RDONLY), 0);
    use_loader();
    CHECK_EQUAL(open_descriptors(), 1);
    check_signals();
    check_environment(argv + 2, environment);
}
