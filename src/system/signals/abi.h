// Darwin's signal numbers, flags and structures.
// sdk: signal.h
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    DARWIN_SIGHUP = 1,
    DARWIN_SIGINT = 2,
    DARWIN_SIGQUIT = 3,
    DARWIN_SIGILL = 4,
    DARWIN_SIGTRAP = 5,
    DARWIN_SIGABRT = 6,
    DARWIN_SIGEMT = 7,
    DARWIN_SIGFPE = 8,
    DARWIN_SIGKILL = 9,
    DARWIN_SIGBUS = 10,
    DARWIN_SIGSEGV = 11,
    DARWIN_SIGSYS = 12,
    DARWIN_SIGPIPE = 13,
    DARWIN_SIGALRM = 14,
    DARWIN_SIGTERM = 15,
    DARWIN_SIGURG = 16,
    DARWIN_SIGSTOP = 17,
    DARWIN_SIGTSTP = 18,
    DARWIN_SIGCONT = 19,
    DARWIN_SIGCHLD = 20,
    DARWIN_SIGTTIN = 21,
    DARWIN_SIGTTOU = 22,
    DARWIN_SIGIO = 23,
    DARWIN_SIGXCPU = 24,
    DARWIN_SIGXFSZ = 25,
    DARWIN_SIGVTALRM = 26,
    DARWIN_SIGPROF = 27,
    DARWIN_SIGWINCH = 28,
    DARWIN_SIGINFO = 29,
    DARWIN_SIGUSR1 = 30,
    DARWIN_SIGUSR2 = 31,
    DARWIN_NSIG = 32,
};

enum {
    DARWIN_SA_ONSTACK = 0x01,
    DARWIN_SA_RESTART = 0x02,
    DARWIN_SA_RESETHAND = 0x04,
    DARWIN_SA_NOCLDSTOP = 0x08,
    DARWIN_SA_NODEFER = 0x10,
    DARWIN_SA_NOCLDWAIT = 0x20,
    DARWIN_SA_SIGINFO = 0x40,
    DARWIN_SA_USERSPACE_MASK = 0x7f,
    DARWIN_SV_INTERRUPT = 0x02,
};

enum { DARWIN_SIG_BLOCK = 1, DARWIN_SIG_UNBLOCK = 2, DARWIN_SIG_SETMASK = 3 };
enum { DARWIN_SS_ONSTACK = 1, DARWIN_SS_DISABLE = 4, DARWIN_MINSIGSTKSZ = 32768 };

// The CLD_ codes are the same as Linux's.
enum {
    DARWIN_ILL_ILLOPC = 1,
    DARWIN_ILL_ILLTRP = 2,
    DARWIN_FPE_FLTDIV = 1,
    DARWIN_FPE_FLTOVF = 2,
    DARWIN_FPE_FLTUND = 3,
    DARWIN_FPE_FLTRES = 4,
    DARWIN_FPE_FLTINV = 5,
    DARWIN_FPE_FLTSUB = 6,
    DARWIN_FPE_INTDIV = 7,
    DARWIN_FPE_INTOVF = 8,
    DARWIN_SEGV_MAPERR = 1,
    DARWIN_SEGV_ACCERR = 2,
    DARWIN_BUS_ADRALN = 1,
    DARWIN_BUS_ADRERR = 2,
    DARWIN_TRAP_BRKPT = 1,
};

#define DARWIN_SIG_DFL ((void *)0)
#define DARWIN_SIG_IGN ((void *)1)
#define DARWIN_SIG_HOLD ((void *)5)
#define DARWIN_SIG_ERR ((void *)-1)

typedef uint32_t darwin_sigset_t;

struct darwin_sigaction {
    void *sa_handler_;
    darwin_sigset_t sa_mask;
    int sa_flags;
};

// What the system call takes: the kernel starts the trampoline, which calls the handler.
struct darwin___sigaction {
    void *sa_handler_;
    void *sa_tramp;
    darwin_sigset_t sa_mask;
    int sa_flags;
};

struct darwin_sigvec {
    void *sv_handler;
    int sv_mask;
    int sv_flags;
};

struct darwin_siginfo_t {
    int si_signo;
    int si_errno;
    int si_code;
    int32_t si_pid_;
    uint32_t si_uid_;
    int si_status_;
    void *si_addr_;
    void *si_value_;
    long si_band_;
    unsigned long unchecked[7];
};

struct darwin_stack_t {
    void *ss_sp;
    size_t ss_size;
    int ss_flags;
};

struct darwin_ucontext_t {
    int uc_onstack;
    darwin_sigset_t uc_sigmask;
    struct darwin_stack_t uc_stack;
    struct darwin_ucontext_t *uc_link;
    size_t uc_mcsize;
    struct darwin_mcontext *uc_mcontext;
};
