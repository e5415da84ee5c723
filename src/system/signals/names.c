// What signals are called.
#include "system/signals/internal.h"

#include <stdio.h>
#include <unistd.h>

const char *const darwin_sys_signame[DARWIN_NSIG] = {
    "Signal 0", "hup", "int",  "quit", "ill",    "trap", "abrt",  "emt",  "fpe",  "kill", "bus",
    "segv",     "sys", "pipe", "alrm", "term",   "urg",  "stop",  "tstp", "cont", "chld", "ttin",
    "ttou",     "io",  "xcpu", "xfsz", "vtalrm", "prof", "winch", "info", "usr1", "usr2",
};

const char *const darwin_sys_siglist[DARWIN_NSIG] = {
    "Signal 0",
    "Hangup",
    "Interrupt",
    "Quit",
    "Illegal instruction",
    "Trace/BPT trap",
    "Abort trap",
    "EMT trap",
    "Floating point exception",
    "Killed",
    "Bus error",
    "Segmentation fault",
    "Bad system call",
    "Broken pipe",
    "Alarm clock",
    "Terminated",
    "Urgent I/O condition",
    "Suspended (signal)",
    "Suspended",
    "Continued",
    "Child exited",
    "Stopped (tty input)",
    "Stopped (tty output)",
    "I/O possible",
    "Cputime limit exceeded",
    "Filesize limit exceeded",
    "Virtual timer expired",
    "Profiling timer expired",
    "Window size changes",
    "Information request",
    "User defined signal 1",
    "User defined signal 2",
};

static const char *meaning_of(int number) {
    return is_signal(number) ? darwin_sys_siglist[number] : "Unknown signal";
}

int darwin_strsignal_r(int number, char *text, size_t size) {
    if ((size_t)snprintf(text, size, "%s: %d", meaning_of(number), number) >= size)
        return DARWIN_ERANGE;
    return is_signal(number) ? 0 : DARWIN_EINVAL;
}

char *darwin_strsignal(int number) {
    static thread_local char text[32];
    if (darwin_strsignal_r(number, text, sizeof text) != 0)
        errno = DARWIN_EINVAL;
    return text;
}

void darwin_psignal(int number, const char *prefix) {
    bool has_prefix = prefix && *prefix;
    dprintf(STDERR_FILENO, "%s%s%s\n", has_prefix ? prefix : "", has_prefix ? ": " : "",
            number == 0 ? darwin_sys_siglist[0] : meaning_of(number));
}
