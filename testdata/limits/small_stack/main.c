#include "check.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>

static void open_and_close(const char *path, const char *symbol) {
    void *handle = dlopen(path, RTLD_NOW);
    CHECK(handle);
    int (*function)() = dlsym(handle, symbol);
    CHECK(function && function() == 0);
    Dl_info info;
    CHECK(dladdr(function, &info));
    for (int i = 0; i < 20; i++)
        CHECK(!dlsym(RTLD_DEFAULT, "absent"));
    CHECK_EQUAL(dlclose(handle), 0);
}

static void *load(void *unused) {
    open_and_close("./chain1", "last");
    open_and_close("./client", "aaa");
    open_and_close("./symlink", "aaa");
    CHECK(dlopen("./system", 0));
    CHECK(!dlopen("./broken", 0) && strstr(dlerror(), "Library not loaded: @rpath/absent"));
    return unused;
}

int main() {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN), 0);
    CHECK_EQUAL(pthread_create(&thread, &attributes, load, nullptr), 0);
    CHECK_EQUAL(pthread_join(thread, nullptr), 0);
}
