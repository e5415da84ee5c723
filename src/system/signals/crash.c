// The backtrace that stands in for macOS's crash report. It runs in a signal handler, on a small
// stack, in a process that may be corrupt: it allocates nothing and trusts no pointer.
#include "mydyld/dyld.h"
#include "system/signals/internal.h"
#include "system/threads/futex.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAXIMUM_LINES = 64, MAXIMUM_FRAMES = 1 << 20 };

struct frame_record {
    const struct frame_record *caller;
    uintptr_t return_address;
};

__attribute__((format(printf, 1, 2))) static void print_line(const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length++] = '\n';
    (void)!write(STDERR_FILENO, line, length);
}

// The kernel reads the word for us, and reports a fault rather than raising it.
static bool is_readable(const void *address) {
    struct deadline past = {CLOCK_MONOTONIC};
    return (uintptr_t)address % sizeof(uintptr_t) == 0 &&
           futex_wait((futex_word *)address, 0x5afe5afe, FUTEX_IN_PROCESS, &past) != EFAULT;
}

// A return address can lie just past the function that made the call.
static void print_frame(int depth, uintptr_t address) {
    struct darwin_dl_info symbol = {0};
    if (!darwin_dladdr((void *)(address - (depth > 0)), &symbol) || !symbol.dli_fname) {
        print_line("%-4d %-24s 0x%016lx", depth, "???", address);
        return;
    }
    const char *slash = strrchr(symbol.dli_fname, '/');
    const char *image = slash ? slash + 1 : symbol.dli_fname;
    const void *base = symbol.dli_sname ? symbol.dli_saddr : symbol.dli_fbase;
    print_line("%-4d %-24s 0x%016lx %s + %lu", depth, image, address,
               symbol.dli_sname ? symbol.dli_sname : image, address - (uintptr_t)base);
}

// Only the first of a run of equal frames is shown, so that what began a recursion is seen too.
static void print_callers(const struct frame_record *record, int depth) {
    uintptr_t previous = 0;
    for (int lines = 0; lines < MAXIMUM_LINES && depth < MAXIMUM_FRAMES; depth++) {
        if (!is_readable(record) || !is_readable(&record->return_address) ||
            !record->return_address)
            return;
        if (record->return_address != previous) {
            print_frame(depth, record->return_address);
            lines++;
        }
        previous = record->return_address;
        record = record->caller;
    }
}

// Of threads that crash together one reports, and the others wait for it to end the process.
void report_crash(const struct darwin_siginfo_t *fault, const struct darwin_mcontext *registers) {
    static futex_word lock;
    static _Thread_local bool is_reporting;
    if (is_reporting)
        return;
    is_reporting = true;
    futex_lock(&lock, FUTEX_IN_PROCESS);

    print_line("dyld[%d]: %s: %d at address 0x%lx", getpid(), darwin_sys_siglist[fault->si_signo],
               fault->si_signo, (uintptr_t)fault->si_addr_);
    int depth = 0;
    print_frame(depth++, registers->general.pc);
    bool is_access = fault->si_signo == DARWIN_SIGSEGV || fault->si_signo == DARWIN_SIGBUS;
    const uint64_t *caller = arch_return_address_on_entry(registers);
    if (is_access && (uintptr_t)fault->si_addr_ == registers->general.pc && is_readable(caller))
        print_frame(depth++, *caller); // it called a bad pointer
    print_callers((const struct frame_record *)registers->general.fp, depth);
}
