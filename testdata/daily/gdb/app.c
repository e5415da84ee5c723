#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

int library_outer(int depth);

__attribute__((noinline)) void after_unloading() { __asm__ volatile(""); }

static void *wait_for_ever(void *unused) {
    pause();
    return unused;
}

// Cancellation and a raw system call both use signals that are the loader's own business.
static void use_internal_signals() {
    pthread_t thread;
    pthread_create(&thread, nullptr, wait_for_ever, nullptr);
    pthread_cancel(thread);
    pthread_join(thread, nullptr);
#ifdef __x86_64__
    long getpid_call = 0x2000014;
    __asm__ volatile("syscall" : "+a"(getpid_call) : : "rcx", "rdx", "r11", "cc");
#endif
}

int main() {
    library_outer(3);
    void *plugin = dlopen("./plugin.bundle", RTLD_NOW);
    ((int (*)())dlsym(plugin, "plugin_entry"))();
    dlclose(plugin);
    after_unloading();
    use_internal_signals();
}
