// Makes no raw call itself, and loads a library that does while another thread is already running.
#include "check.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

static void *library;
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static void *use_library(void *unused) {
    pthread_mutex_lock(&loading);
    CHECK_EQUAL(((long (*)())dlsym(library, "raw_getpid"))(), getpid());
    CHECK(((void *(*)(long))dlsym(library, "slot"))(0) == pthread_self());
    const unsigned *table = dlsym(library, "table");
    CHECK(table[0] == 0xd4001001 && table[1] == 0xd53bd060);
    pthread_mutex_unlock(&loading);
    return unused;
}

int main() {
    for (int round = 0; round < 2; round++) {
        pthread_t thread;
        pthread_mutex_lock(&loading);
        pthread_create(&thread, nullptr, use_library, nullptr);
        library = dlopen("./library.dylib", RTLD_NOW);
        CHECK(library);
        pthread_mutex_unlock(&loading);
        pthread_join(thread, nullptr);
        use_library(nullptr);
        CHECK_EQUAL(dlclose(library), 0);
    }
}
