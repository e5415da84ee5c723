#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <pthread.h>

extern const struct mach_header _mh_execute_header;
const char *call_from_library(void *handle);
const char *shadowed() { return "program"; }
int variable[4] = {1};
__attribute__((noinline)) static int local_function() { return variable[0]; }

static int added, removed;
static const struct mach_header *last;
static void on_add(const struct mach_header *header, intptr_t slide) { added++, last = header; }
static void on_remove(const struct mach_header *header, intptr_t slide) {
    removed += header == last;
}
static void *get_error(void *unused) { return dlerror(); }

static void check_handles() {
    CHECK(dlopen(nullptr, 0) == RTLD_DEFAULT && dlopen(nullptr, RTLD_FIRST) == RTLD_MAIN_ONLY);
    CHECK_STRING(call_from_library(RTLD_DEFAULT), "program");
    CHECK_STRING(call_from_library(RTLD_MAIN_ONLY), "program");
    CHECK_STRING(call_from_library(RTLD_SELF), "handles");
    CHECK_STRING(call_from_library(RTLD_NEXT), "below");
    CHECK(dlsym(RTLD_MAIN_ONLY, "puts") == nullptr && dlsym(RTLD_NEXT, "puts") == (void *)puts);
    CHECK(dlopen("./handles", 0) == dlopen("./handles", RTLD_NOW));
    CHECK(dlopen("./handles", 0) != dlopen("./handles", RTLD_FIRST));
    CHECK_EQUAL(dlclose(RTLD_DEFAULT), 0);
    CHECK(dlopen_preflight("./quiet") && !dlopen_preflight("./gone"));
    CHECK(dlopen("./quiet", RTLD_NOLOAD) == nullptr);
}

static void check_errors() {
    CHECK(dlsym((void *)0x1230, "puts") == nullptr);
    pthread_t thread;
    void *other_threads;
    pthread_create(&thread, nullptr, get_error, nullptr);
    pthread_join(thread, &other_threads);
    CHECK(other_threads == nullptr);
    CHECK_STRING(dlerror(), "dlsym(0x1230, puts): invalid handle");
    CHECK(dlerror() == nullptr);
    CHECK_EQUAL(dlclose((void *)0x1230), -1);
    CHECK_STRING(dlerror(), "dlclose(0x1230): invalid handle");
    CHECK(!dlsym(RTLD_DEFAULT, "nothing") && dlsym(RTLD_DEFAULT, "puts"));
    CHECK(dlerror() == nullptr);
}

static void check_dladdr() {
    Dl_info info;
    CHECK(dladdr((char *)local_function + 1, &info) && info.dli_saddr == local_function);
    CHECK_STRING(info.dli_sname, "local_function");
    CHECK(info.dli_fbase == &_mh_execute_header && info.dli_fname[0] == '/');
    CHECK(dladdr(&variable[2], &info));
    CHECK_STRING(info.dli_sname, "variable");
    CHECK(dladdr(&_mh_execute_header, &info));
    CHECK_STRING(info.dli_sname, "__dso_handle");
    CHECK(dladdr((char *)&_mh_execute_header + 40, &info) && !info.dli_sname && !info.dli_saddr);
    CHECK(dladdr((char *)dlopen + 1, &info) && info.dli_saddr == dlopen);
    CHECK_STRING(info.dli_sname, "dlopen");
    CHECK_STRING(info.dli_fname, "/usr/lib/libSystem.B.dylib");
    CHECK(!dladdr(&info, &info) && !dladdr(malloc(1), &info) && !dladdr(nullptr, &info));
}

static void check_callbacks() {
    _dyld_register_func_for_add_image(on_add);
    _dyld_register_func_for_remove_image(on_remove);
    int count = (int)_dyld_image_count();
    CHECK_EQUAL(added, count);
    CHECK(!dlopen("./broken", 0) && added == count);
    void *handle = dlopen("./quiet", RTLD_NODELETE);
    const char *(*quiet)() = dlsym(handle, "quiet");
    CHECK(added == count + 1 && last == _dyld_get_image_header(count) && removed == 0);
    dlclose(handle);
    CHECK(removed == 1 && !_dyld_get_image_header(count) && !_dyld_get_image_name(count));
    CHECK_STRING(quiet(), "quiet");
}

int main() {
    check_handles();
    check_errors();
    check_dladdr();
    check_callbacks();
    puts("ok");
    return 0;
}
