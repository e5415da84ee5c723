// Opens a library from its initializer, and closes it from its terminator.
#include <dlfcn.h>
#include <stdio.h>

static void *handle;

__attribute__((constructor)) static void start() {
    puts("before");
    handle = dlopen("./a", 0);
    puts("after");
}

__attribute__((destructor)) static void stop() {
    puts("closing");
    dlclose(handle);
    puts("closed");
}
