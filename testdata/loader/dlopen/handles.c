#include <dlfcn.h>

const char *shadowed() { return "handles"; }

const char *call_from_library(void *handle) {
    const char *(*function)() = dlsym(handle, "shadowed");
    return function();
}
