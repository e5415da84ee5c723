#include "check.h"
#include "shapes.h"

#include <dlfcn.h>
#include <string>
#include <typeinfo>

static void check_plugin(const char *path, int expected) {
    void *plugin = dlopen(path, RTLD_NOW);
    CHECK(plugin);
    try {
        ((void (*)(void (*)()))dlsym(plugin, "run_plugin"))([] { throw 1; });
        CHECK(!"it should have thrown");
    } catch (int number) {
        CHECK_EQUAL(number, expected);
    }
    CHECK(dlclose(plugin) == 0 && !dlopen(path, RTLD_NOLOAD));
}

int main() {
    Shape *shape = make_square();
    CHECK(dynamic_cast<Square *>(shape) && typeid(*shape) == typeid(Square));
    delete shape;

    CHECK_EQUAL(catch_from([] { throw Failure<int>(3); }), 3);
    int cleanups = 0, caught = 0;
    try {
        call_from_c([] { catch_from([] { throw Failure<long>(4); }); }, &cleanups);
    } catch (const Failure<long> &failure) {
        caught += failure.value;
    }
    try {
        call_from_c([] { fail_with(10); }, &cleanups);
    } catch (const std::exception &error) {
        caught += dynamic_cast<const Failure<int> &>(error).value;
    }
    try {
        call_from_c([] { (void)std::stoi("from within libc++"); }, &cleanups);
    } catch (const std::invalid_argument &) {
        caught += 100;
    }
    CHECK(caught == 114 && cleanups == 3);

    for (int round = 0; round < 3; round++) {
        check_plugin("./small.bundle", 17);
        check_plugin("./large.bundle", 1001);
    }
    puts("unwound");
    fflush(stdout);
    fail_with(0);
}
