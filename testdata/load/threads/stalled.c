// As a library, its initializer waits for the program, which meanwhile asks the loader things.
#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef LIBRARY
void stall();
__attribute__((constructor)) static void start() { stall(); }
#else
static int entered[2], released[2];

void stall() { CHECK(write(entered[1], "", 1) == 1 && read(released[0], &(char){}, 1) == 1); }

static void *open_stalling(void *unused) { return dlopen("./stalling", 0); }

int main() {
    void *plugin = dlopen("./plugin4", 0), *opened;
    pthread_t thread;
    CHECK(plugin && pipe(entered) == 0 && pipe(released) == 0);
    CHECK_EQUAL(pthread_create(&thread, nullptr, open_stalling, nullptr), 0);
    CHECK_EQUAL(read(entered[0], &(char){}, 1), 1);

    Dl_info info;
    CHECK(dlsym(RTLD_DEFAULT, "stall") == stall);
    CHECK(dladdr(stall, &info) && info.dli_saddr == stall);
    CHECK(dlopen("./plugin4", RTLD_NOLOAD) == plugin);
    CHECK(!dlopen("./plugin0", RTLD_NOLOAD));
    CHECK(strstr(_dyld_get_image_name(_dyld_image_count() - 1), "/stalling"));
    CHECK_EQUAL(((int (*)())dlsym(plugin, "count_call"))(), 401);
    pid_t child = fork();
    if (child == 0)
        _exit(!dlopen("./plugin0", 0));
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && status == 0);

    CHECK_EQUAL(write(released[1], "", 1), 1);
    CHECK(pthread_join(thread, &opened) == 0 && opened);
}
#endif
