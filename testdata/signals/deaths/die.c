// Dies in the way that its argument names.
#include <concurrency.h>
#include <signal.h>

#define SEEN_IN_BACKTRACE __attribute__((noinline, optnone))

static void (*volatile nowhere)();

SEEN_IN_BACKTRACE void write_to(const char *address) { *(volatile char *)address = 0; }
SEEN_IN_BACKTRACE void call_nowhere() { nowhere(); }
SEEN_IN_BACKTRACE size_t measure(const char *text) { return strlen(text); }

SEEN_IN_BACKTRACE void *recurse(void *previous) {
    char *volatile filler[64] = {previous};
    return filler[0] ? recurse((void *)filler) : nullptr;
}

SEEN_IN_BACKTRACE void break_frame_chain() {
    *(volatile long *)__builtin_frame_address(0) = 0x1000;
    write_to(nullptr);
}

static void say_handled(int number) { write(STDOUT_FILENO, "handled\n", 8); }

int main(int argc, char **argv) {
    const char *how = argv[1];
    if (strcmp(how, "blocked") == 0) {
        sigsetmask(-1);
        signal(SIGSEGV, SIG_IGN);
        write_to(nullptr);
    } else if (strcmp(how, "constant") == 0) {
        write_to("constant");
    } else if (strcmp(how, "call") == 0) {
        call_nowhere();
    } else if (strcmp(how, "library") == 0) {
        measure(nullptr);
    } else if (strcmp(how, "chain") == 0) {
        break_frame_chain();
    } else if (strcmp(how, "overflow") == 0) {
        recurse(argv);
    } else if (strcmp(how, "thread-overflow") == 0) {
        finish(start(recurse, argv));
    } else if (strcmp(how, "sent") == 0) {
        kill(getpid(), SIGSEGV);
    } else if (strcmp(how, "abort") == 0) {
        signal(SIGABRT, say_handled);
        sigsetmask(-1);
        printf("buffered\n");
        abort();
    }
}
