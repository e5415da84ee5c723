// Eight threads use the loader at once, while the process forks and takes signals. The argument is
// how many seconds to go on for; a deadlock shows as the case's timeout.
#include "check.h"

#include <atomic>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <signal.h>
#include <stdexcept>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

enum { THREADS = 8, PLUGINS = 6, FIRST_WITH_THREAD_LOCALS = 4, LEAST_ROUNDS = 20, LEAST_FORKS = 5 };

static std::atomic<bool> stopping;
static std::atomic<long> rounds, signals;

static void check_name(void *function, const char *name, const std::string &file) {
    Dl_info info;
    CHECK(dladdr(function, &info));
    CHECK_STRING(info.dli_sname, name);
    CHECK_STRING(strrchr(info.dli_fname, '/') + 1, file.c_str());
}

static void check_exception(void *handle, int plugin) {
    try {
        ((void (*)(int))dlsym(handle, "fail_after"))(3);
    } catch (const std::runtime_error &error) {
        CHECK(error.what() == "plugin " + std::to_string(plugin) + " failed");
        return;
    }
    CHECK_FAILED("nothing was thrown\n");
}

static void use_plugin(int plugin, int mode) {
    static thread_local int calls[PLUGINS];
    std::string file = "plugin" + std::to_string(plugin);
    void *handle = dlopen(("./" + file).c_str(), mode);
    CHECK(handle);
    void *number = dlsym(handle, "number");
    CHECK_EQUAL(((int (*)())number)(), plugin);
    check_name(number, "number", file);
    check_exception(handle, plugin);
    if (plugin >= FIRST_WITH_THREAD_LOCALS)
        CHECK_EQUAL(((int (*)())dlsym(handle, "count_call"))(), 100 * plugin + ++calls[plugin]);

    std::string absent = "absent" + std::to_string((uintptr_t)calls);
    CHECK(!dlsym(RTLD_DEFAULT, absent.c_str()) && strstr(dlerror(), absent.c_str()));
    CHECK(!dlopen("./broken", 0) && strstr(dlerror(), "Library not loaded"));
    CHECK(dlopen(("./" + file).c_str(), RTLD_NOLOAD | mode) == handle);
    CHECK(dlclose(handle) == 0 && dlclose(handle) == 0);
}

static void work(unsigned seed) {
    for (int round = 0; round < LEAST_ROUNDS || !stopping; round++, rounds++) {
        int plugin = rand_r(&seed) % PLUGINS, mode = rand_r(&seed) % 2 ? RTLD_LOCAL : RTLD_GLOBAL;
        if (round % 16)
            use_plugin(plugin, mode);
        else
            std::thread(use_plugin, plugin, mode).join();
    }
}

// Profilers ask this from their handlers.
static void on_signal(int) {
    Dl_info info;
    CHECK(dladdr((void *)on_signal, &info) && info.dli_fbase == _dyld_get_image_header(0));
    signals++;
}

// The child has a plugin to itself, since another may have been caught half initialized.
static void fork_and_load() {
    pid_t child = fork();
    if (child == 0) {
        void *handle = dlopen("./plugin9", 0);
        CHECK(handle);
        check_exception(handle, 9);
        _exit(dlclose(handle) || dlopen("./plugin9", RTLD_NOLOAD));
    }
    int status = -1;
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    CHECK_EQUAL(status, 0);
}

int main(int, char **argv) {
    signal(SIGUSR1, on_signal);
    // libc++ initializes some statics on first use, and a child would wait for ever on one that
    // another thread was in the middle of.
    use_plugin(0, RTLD_LOCAL);
    std::vector<std::thread> threads;
    for (unsigned i = 0; i < THREADS; i++)
        threads.emplace_back(work, i);
    long forks = 0;
    for (time_t end = time(nullptr) + atoi(argv[1]); forks < LEAST_FORKS || time(nullptr) < end;
         forks++) {
        for (std::thread &thread : threads)
            CHECK_EQUAL(pthread_kill(thread.native_handle(), SIGUSR1), 0);
        fork_and_load();
    }
    stopping = true;
    for (std::thread &thread : threads)
        thread.join();
    CHECK(signals >= THREADS);
    for (int plugin = 0; plugin < FIRST_WITH_THREAD_LOCALS; plugin++)
        CHECK(!dlopen(("./plugin" + std::to_string(plugin)).c_str(), RTLD_NOLOAD));
    printf("%ld rounds, %ld forks, %ld signals\n", rounds.load(), forks, signals.load());
}
