#include <dlfcn.h>

const char *open_found() { return dlopen("@rpath/found", 0) ? "opened" : "failed"; }
