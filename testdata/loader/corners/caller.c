#include <dlfcn.h>

const char *open_found(void) { return dlopen("@rpath/found", 0) ? "opened" : "failed"; }
