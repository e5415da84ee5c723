// System calls made without libSystem.
#pragma once

struct outcome {
    long first, second;
    bool failed;
};

#ifdef __arm64__
#define BSD(number) (number)
#define MACH(number) (-(number))

static inline struct outcome raw_call(long number, const long words[6]) {
    register long x0 __asm__("x0") = words[0], x1 __asm__("x1") = words[1],
                     x2 __asm__("x2") = words[2], x3 __asm__("x3") = words[3],
                     x4 __asm__("x4") = words[4], x5 __asm__("x5") = words[5],
                     x16 __asm__("x16") = number;
    bool failed;
    __asm__ volatile("svc #0x80"
                     : "+r"(x0), "+r"(x1), "=@cccs"(failed)
                     : "r"(x2), "r"(x3), "r"(x4), "r"(x5), "r"(x16)
                     : "memory");
    return (struct outcome){x0, x1, failed};
}
#else
#define BSD(number) (0x2000000 + (number))
#define MACH(number) (0x1000000 + (number))

static inline struct outcome raw_call(long number, const long words[6]) {
    register long r10 __asm__("r10") = words[3], r8 __asm__("r8") = words[4],
                      r9 __asm__("r9") = words[5];
    long second = words[2];
    bool failed;
    __asm__ volatile("syscall"
                     : "+a"(number), "+d"(second), "=@ccc"(failed)
                     : "D"(words[0]), "S"(words[1]), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return (struct outcome){number, second, failed};
}
#endif

#define RAW(number, ...) raw_call(number, (const long[6]){__VA_ARGS__})

enum {
    SYS_fork = 2,
    SYS_read = 3,
    SYS_write = 4,
    SYS_open = 5,
    SYS_close = 6,
    SYS_getpid = 20,
    SYS_pipe = 42,
    SYS_sigaction = 46,
    SYS_sigaltstack = 53,
    SYS_execve = 59,
    SYS_fcntl = 92,
    SYS_gettimeofday = 116,
    SYS_sigreturn = 184,
    SYS_mmap = 197,
    SYS_lseek = 199,
    SYS_pthread_sigmask = 329,
    SYS_fstat64 = 339,
    SYS_bsdthread_create = 360,
    SYS_bsdthread_terminate = 361,
    SYS_bsdthread_register = 366,
    SYS_thread_selfid = 372,
    TRAP_thread_self = 27,
    TRAP_task_self = 28,
    TRAP_semaphore_timedwait = 38,
};
