// A program for any purpose. It prints what CALLS() returns, then obeys its arguments in order:
//   open:PATH   dlopen; the words local, noload, nodelete, now and first set flags for the next one
//   close       dlclose the latest handle that is still open
//   sym:NAME    call NAME through that handle; default:NAME uses RTLD_DEFAULT
//   images      print the loaded images' leaves, but for the system's
//   env:NAME    print a variable
// A failure prints "failed", and dlerror's text on stderr.
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *handles[16];
static int open_count, mode;

static void report_failure() {
    puts("failed");
    fprintf(stderr, "%s\n", dlerror());
}

static void call(void *handle, const char *name) {
    const char *(*function)() = dlsym(handle, name);
    if (function)
        puts(function());
    else
        report_failure();
}

static void print_images() {
    for (uint32_t i = 0; i < _dyld_image_count(); i++)
        if (strncmp(_dyld_get_image_name(i), "/usr/lib/", 9) != 0)
            puts(strrchr(_dyld_get_image_name(i), '/') + 1);
}

static int flag_named(const char *word) {
    const char *names[] = {"local", "noload", "nodelete", "now", "first"};
    const int flags[] = {RTLD_LOCAL, RTLD_NOLOAD, RTLD_NODELETE, RTLD_NOW, RTLD_FIRST};
    for (int i = 0; i < 5; i++)
        if (strcmp(word, names[i]) == 0)
            return flags[i];
    abort();
}

static void obey(const char *command, const char *argument) {
    if (strcmp(command, "open") == 0) {
        if ((handles[open_count] = dlopen(argument, mode)))
            open_count++;
        else
            report_failure();
        mode = 0;
    } else if (strcmp(command, "close") == 0) {
        if (dlclose(handles[--open_count]))
            report_failure();
    } else if (strcmp(command, "sym") == 0) {
        call(handles[open_count - 1], argument);
    } else if (strcmp(command, "default") == 0) {
        call(RTLD_DEFAULT, argument);
    } else if (strcmp(command, "images") == 0) {
        print_images();
    } else if (strcmp(command, "env") == 0) {
        puts(getenv(argument) ? getenv(argument) : "unset");
    } else {
        mode |= flag_named(command);
    }
}

int main(int argc, char **argv) {
#ifdef CALLS
    const char *CALLS();
    puts(CALLS());
#endif
    for (int i = 1; i < argc; i++) {
        const char *command = strsep(&argv[i], ":");
        obey(command, argv[i]);
    }
    return 0;
}
