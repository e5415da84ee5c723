// The backtrace that stands in for macOS's crash report. It runs in a signal handler, on a small
// stack, in a process that may be corrupt: it allocates nothing and trusts no pointer.
#include "arch/unwind.h"
#include "mydyld/dyld.h"
#include "system/memory/mapping.h"
#include "system/signals/internal.h"
#include "system/threads/futex.h"
#include "system/unwind/lookup.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAXIMUM_LINES = 64, MAXIMUM_FRAMES = 1 << 20 };

[[gnu::format(printf, 1, 2)]] static void print_line(const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length++] = '\n';
    (void)!write(STDERR_FILENO, line, length);
}

static bool is_readable(const void *address) {
    return (uintptr_t)address % sizeof(uintptr_t) == 0 && memory_is_readable(address);
}

static struct darwin_dl_info symbol_at(uintptr_t address) {
    struct darwin_dl_info symbol;
    return darwin_dladdr((void *)address, &symbol) ? symbol : (struct darwin_dl_info){};
}

// A return address can lie just past the function that made the call.
static void print_frame(int depth, uintptr_t address) {
    struct darwin_dl_info symbol = symbol_at(address - (depth > 0));
    const char *image = symbol.dli_fname ? basename(symbol.dli_fname) : "???";
    if (symbol.dli_sname)
        print_line("%-4d %-24s 0x%016lx %s + %lu", depth, image, address, symbol.dli_sname,
                   address - (uintptr_t)symbol.dli_saddr);
    else
        print_line("%-4d %-24s 0x%016lx", depth, image, address);
}

static bool is_frame(const struct frame_record *record) {
    return is_readable(record) && is_readable(&record->return_address) && record->return_address;
}

// The caller of a function that has no frame yet, or 0: after a call to a bad pointer, or in a leaf
// function whose return address stays in a register.
static uintptr_t unrecorded_caller(const struct darwin_mcontext *registers) {
    const struct frame_record *record = (const struct frame_record *)registers->general.fp;
    const uint64_t *caller = arch_return_address_on_entry(registers);
    if (!is_readable(caller) || (is_frame(record) && record->return_address == *caller))
        return 0;
    struct darwin_dl_info here = symbol_at(registers->general.pc);
    bool is_leaf = ARCH_HAS_LINK_REGISTER && here.dli_saddr != symbol_at(*caller - 1).dli_saddr;
    return is_leaf || registers->exception.fault_address == registers->general.pc ? *caller : 0;
}

// Only the first of a run of equal frames is shown, so that what began a recursion is seen too.
static void print_callers(const struct frame_record *record, int depth) {
    uintptr_t previous = 0;
    for (int lines = 0; lines < MAXIMUM_LINES && depth < MAXIMUM_FRAMES; depth++) {
        if (!is_frame(record))
            return;
        if (record->return_address != previous) {
            print_frame(depth, record->return_address);
            lines++;
        }
        previous = record->return_address;
        record = record->caller;
    }
}

struct trace {
    uintptr_t pc; // of the fault
    bool reached_fault;
    int depth;
    const struct frame_record *record;
};

// glibc keeps no frame pointers on some processors, so its unwind tables lead back to the program.
static _Unwind_Reason_Code print_host_caller(struct _Unwind_Context *frame, void *argument) {
    struct trace *trace = argument;
    uintptr_t address = _Unwind_GetIP(frame);
    if (!trace->reached_fault) {
        trace->reached_fault = address == trace->pc;
        return _URC_NO_REASON;
    }
    if (!address)
        return _URC_END_OF_STACK;
    print_frame(trace->depth++, address);
    bool in_host = unwind_is_host_code(address);
    trace->record = in_host ? nullptr : (const void *)_Unwind_GetGR(frame, DWARF_FP);
    return in_host && trace->depth < MAXIMUM_LINES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Of threads that crash together one reports, and the others wait for it to end the process.
void report_crash(const struct darwin_siginfo_t *fault, const struct darwin_mcontext *registers) {
    static futex_word lock;
    static thread_local bool is_reporting;
    if (is_reporting)
        return;
    is_reporting = true;
    futex_lock(&lock, FUTEX_IN_PROCESS);

    print_line("dyld[%d]: %s: %d at address 0x%lx", getpid(), darwin_sys_siglist[fault->si_signo],
               fault->si_signo, (uintptr_t)fault->si_addr_);
    struct trace trace = {registers->general.pc, .record = (const void *)registers->general.fp};
    print_frame(trace.depth++, trace.pc);
    if (!HOST_KEEPS_FRAME_POINTERS && unwind_is_host_code(trace.pc))
        unwind_walk(print_host_caller, &trace);
    uintptr_t caller = trace.reached_fault ? 0 : unrecorded_caller(registers);
    if (caller)
        print_frame(trace.depth++, caller);
    print_callers(trace.record, trace.depth);
}
