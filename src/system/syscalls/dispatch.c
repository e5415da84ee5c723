#include "system/syscalls/dispatch.h"

#include "arch/arch.h"
#include "exports/index.h"
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/mach/mach.h"
#include "system/process/process.h"
#include "system/signals/signals.h"
#include "system/syscalls/bsdthread.h"
#include "system/syscalls/table.h"
#include "system/sysctl/sysctl.h"
#include "system/threads/threads.h"
#include "system/time/abi.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/time.h>
#include <unistd.h>

// The calls whose form differs from that of any function.
enum {
    SYS_INDIRECT = 0,
    SYS_FORK = 2,
    SYS_PIPE = 42,
    SYS_SIGACTION = 46,
    SYS_VFORK = 66,
    SYS_SIGSUSPEND = 111,
    SYS_GETTIMEOFDAY = 116,
    SYS_SIGRETURN = 184,
    SYS_SYSCTLBYNAME = 274,
    SYS_PTHREAD_KILL = 328,
    SYS_BSDTHREAD_CREATE = 360,
    SYS_BSDTHREAD_TERMINATE = 361,
    SYS_BSDTHREAD_REGISTER = 366,
    SYS_THREAD_SELFID = 372,
    SYS_SIGSUSPEND_NOCANCEL = 410,
    SYS_COUNT = 558,
};

// arm64 has only the newer forms of the $INODE64 functions, and gives them the plain names.
static void *find_function(const char *name) {
    enum export_arch arch = strcmp(ARCH_NAME, "arm64") == 0 ? EXPORT_ARM64 : EXPORT_X86_64;
    int library = export_find_library("/usr/lib/libSystem.B.dylib");
    char symbol[40];
    stpcpy(stpcpy(symbol, "_"), name);
    int number = export_find(library, symbol, arch);
    if (number == EXPORT_NONE) {
        *strchrnul(symbol, '$') = '\0';
        number = export_find(library, symbol, arch);
    }
    if (number == EXPORT_NONE)
        stop_program("the system call %s is not supported", name);
    return (void *)arch_export_address(number);
}

// On arm64 a function finds its variadic arguments on the stack, so they are passed there too.
static long call_function(const struct call_row *row, const long *words) {
    long (*function)(long, long, long, long, long, long, long, long, long, long) =
        find_function(row->function);
    long result = function(words[0], words[1], words[2], words[3], words[4], words[5], words[6],
                           words[7], words[row->fixed], words[row->fixed + 1]);
    switch (row->result) {
    case RETURNS_LONG:
        return result;
    case RETURNS_ERROR:
        return (int)result ? darwin_fail(result) : 0;
    case RETURNS_VOID:
        return 0;
    default:
        return (int)result;
    }
}

static long invalid_call() {
    darwin_raise(DARWIN_SIGSYS);
    return darwin_fail(DARWIN_ENOSYS);
}

// The second result tells the child from the parent.
static long raw_fork(long *second) {
    pid_t pid = darwin_vfork();
    *second = pid == 0;
    return pid == 0 ? getpid() : pid;
}

static long raw_pipe(long *second) {
    int ends[2];
    if (darwin_pipe(ends) != 0)
        return -1;
    *second = ends[1];
    return ends[0];
}

static long raw_gettimeofday(struct darwin_timeval *now, struct timezone *zone,
                             uint64_t *mach_time) {
    struct timeval host;
    gettimeofday(&host, zone);
    if (now)
        *now = (struct darwin_timeval){host.tv_sec, host.tv_usec};
    if (mach_time)
        *mach_time = darwin_mach_absolute_time();
    return 0;
}

static long raw_sysctlbyname(const long *words) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)MIN((size_t)words[1], sizeof name),
             (const char *)words[0]);
    return darwin_sysctlbyname(name, (void *)words[2], (size_t *)words[3], (void *)words[4],
                               words[5]);
}

static long raw_thread_id() {
    uint64_t id;
    darwin_pthread_threadid_np(nullptr, &id);
    return id;
}

// Returns as a function would. `words` has RAW_CALL_ARGUMENTS elements.
static long perform_bsd_call(unsigned number, const long *words, long *second) {
    if (number == SYS_INDIRECT) // no call has as many arguments as there are words
        number = *words++;
    switch (number) {
    case SYS_FORK:
    case SYS_VFORK:
        return raw_fork(second);
    case SYS_PIPE:
        return raw_pipe(second);
    case SYS_GETTIMEOFDAY:
        return raw_gettimeofday((void *)words[0], (void *)words[1], (void *)words[2]);
    case SYS_SYSCTLBYNAME:
        return raw_sysctlbyname(words);
    case SYS_SIGACTION:
        return darwin___sigaction(words[0], (void *)words[1], (void *)words[2]);
    case SYS_SIGSUSPEND:
    case SYS_SIGSUSPEND_NOCANCEL:
        return darwin___sigsuspend(words[0]);
    case SYS_SIGRETURN:
        return darwin___sigreturn((void *)words[0], words[1]);
    case SYS_PTHREAD_KILL:
        return darwin___pthread_kill(words[0], words[1]);
    case SYS_THREAD_SELFID:
        return raw_thread_id();
    case SYS_BSDTHREAD_REGISTER:
        return bsdthread_register((void *)words[0]);
    case SYS_BSDTHREAD_CREATE:
        return bsdthread_create(words[0], words[1], (void *)words[2], words[3], words[4]);
    case SYS_BSDTHREAD_TERMINATE:
        bsdthread_terminate((void *)words[0], words[1], words[3]);
    }
    if (number == SYS_INDIRECT || number >= SYS_COUNT)
        return invalid_call();
    const struct call_row *row = find_call_row(RAW_CALL_BSD, number);
    if (!row)
        stop_program("system call %u is not supported", number);
    return call_function(row, words);
}

static long perform_mach_trap(const struct raw_request *request) {
    const struct call_row *row = find_call_row(RAW_CALL_MACH, request->number);
    if (!row)
        stop_program("Mach trap %u is not supported", request->number);
    return call_function(row, request->arguments);
}

void perform_if_final(const struct raw_request *request) {
    bool is_final = request->number == SYS_BSDTHREAD_TERMINATE ||
                    (request->number == SYS_SIGRETURN && request->arguments[0]);
    if (request->kind == RAW_CALL_BSD && is_final)
        perform_bsd_call(request->number, request->arguments, nullptr);
}

void perform_raw_call(struct raw_call *call) {
    const struct raw_request *request = &call->request;
    long *results = call->back.results;
    int program_errno = errno;
    errno = 0;
    if (request->kind == RAW_CALL_MACH) {
        results[0] = perform_mach_trap(request);
    } else if (request->kind == RAW_CALL_SET_SLOTS) {
        thread_use_slots((void **)request->arguments[0]);
    } else {
        long second = 0;
        long first = request->kind == RAW_CALL_BSD
                         ? perform_bsd_call(request->number, request->arguments, &second)
                         : invalid_call();
        bool failed = first == -1 && errno;
        arch_set_carry(&call->back, failed);
        results[0] = failed ? errno : first;
        if (!failed)
            results[1] = second;
    }
    errno = program_errno;
}

long darwin_vsyscall(int number, darwin_va_list list) {
    struct darwin_arguments rest = darwin_arguments_of(list);
    long words[RAW_CALL_ARGUMENTS], second;
    for (int i = 0; i < RAW_CALL_ARGUMENTS; i++)
        words[i] = va_arg(rest.host, long);
    return perform_bsd_call(number, words, &second);
}
