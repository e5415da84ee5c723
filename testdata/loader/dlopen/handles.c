#include <dlfcn.h>

const char *shadowed(void) { return "handles"; }

const char *call_from_library(void *handle) {
    const char *(*function)(void) = dlsym(handle, "shadowed");
    return function();
}
