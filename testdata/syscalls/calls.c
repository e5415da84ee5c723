// Raw system calls and Mach traps, and syscall().
#include "../process/children.h"
#include "raw.h"

#include <fcntl.h>
#include <mach/mach.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

static void check_results() {
    errno = 12345;
    struct outcome missing = RAW(BSD(SYS_open), (long)"missing");
    CHECK(missing.failed && missing.first == ENOENT && errno == 12345);

    struct outcome file = RAW(BSD(SYS_open), (long)"file", O_RDWR | O_CREAT, 0600);
    struct stat status;
    CHECK(!file.failed && !RAW(BSD(SYS_fstat64), file.first, (long)&status).failed);
    CHECK_EQUAL(status.st_mode, S_IFREG | 0600);
    CHECK_EQUAL(RAW(BSD(SYS_lseek), file.first, 1L << 40, SEEK_SET).first, 1L << 40);

    struct outcome ends = RAW(BSD(SYS_pipe), 0);
    char byte;
    CHECK(!RAW(BSD(SYS_fcntl), ends.first, F_SETFL, O_NONBLOCK).failed);
    CHECK_EQUAL(RAW(BSD(SYS_read), ends.first, (long)&byte, 1).first, EAGAIN);
    CHECK_EQUAL(RAW(BSD(0), SYS_write, ends.second, (long)"x", 1).first, 1);
    CHECK(syscall(SYS_read, ends.first, &byte, 1) == 1 && byte == 'x');
    CHECK_FAILS(syscall(SYS_close, -1), EBADF);

    char *page = (char *)RAW(BSD(SYS_mmap), 0, 1, PROT_READ, MAP_ANON | MAP_PRIVATE, -1, 0).first;
    CHECK_EQUAL(*page, 0);
    struct timeval now;
    CHECK(!RAW(BSD(SYS_gettimeofday), (long)&now).failed &&
          labs(now.tv_sec - time(nullptr)) < 3600);
    CHECK_EQUAL(RAW(BSD(SYS_pthread_sigmask), 99, (long)&(sigset_t){}).first, EINVAL);
    CHECK_EQUAL(IN_CHILD(RAW(BSD(9999), 0)), SIGSYS);
    // The host's C library asks the kernel for this clock, from outside our own code.
    CHECK_EQUAL(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &(struct timespec){}), 0);
}

static void check_traps() {
    CHECK_EQUAL(RAW(MACH(TRAP_task_self), 0).first, mach_task_self());
    semaphore_t semaphore;
    semaphore_create(mach_task_self(), &semaphore, SYNC_POLICY_FIFO, 0);
    CHECK_EQUAL(RAW(MACH(TRAP_semaphore_timedwait), semaphore, 0, 1000).first,
                KERN_OPERATION_TIMED_OUT);
}

static void check_fork_and_exec() {
    struct outcome forked = RAW(BSD(SYS_fork), 0);
    if (forked.second == 1)
        RAW(BSD(SYS_execve), (long)"/bin/sh", (long)WORDS("sh", "-c", "exit 5"), (long)environ);
    CHECK_EQUAL(status_of(forked.first), W_EXITCODE(5, 0));
}

// Values that the compiler keeps in registers across each call.
static void *check_registers(void *unused) {
    volatile double seed = 1.5;
    double first = seed, second = seed * 2;
    for (int i = 0; i < 100; i++) {
        RAW(BSD(SYS_open), (long)"a/path/long/enough/for/vector/instructions");
        first += second;
    }
    CHECK(first == 301.5);
    uint64_t id;
    pthread_threadid_np(nullptr, &id);
    CHECK_EQUAL(RAW(BSD(SYS_thread_selfid), 0).first, id);
    return unused;
}

static void check_threads() {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], nullptr, check_registers, nullptr);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], nullptr);
}

static semaphore_t finished;
static alignas(16) char thread_stack[65536];

static void start_thread(long handle, mach_port_t port, long function, long *argument,
                         char *stack) {
    CHECK(handle == 0 && function == 77 && stack == thread_stack + sizeof thread_stack);
    CHECK((uintptr_t)&handle - (uintptr_t)thread_stack < sizeof thread_stack);
    *argument = RAW(MACH(TRAP_thread_self), 0).first == port;
    RAW(BSD(SYS_bsdthread_terminate), 0, 0, 0, finished);
}

// A Mac has already registered libpthread's own function, and refuses this.
static void check_bsdthread() {
    long ran = 0;
    semaphore_create(mach_task_self(), &finished, SYNC_POLICY_FIFO, 0);
    CHECK(!RAW(BSD(SYS_bsdthread_register), (long)start_thread).failed);
    CHECK(!RAW(BSD(SYS_bsdthread_create), 77, (long)&ran,
               (long)(thread_stack + sizeof thread_stack), 0, 0x01000000)
               .failed);
    CHECK_EQUAL(semaphore_wait(finished), KERN_SUCCESS);
    CHECK_EQUAL(ran, 1);
}

static volatile int stack_flags_in_handler;

static void trampoline(void *handler, int style, int number, siginfo_t *info, void *context) {
    stack_t stack;
    RAW(BSD(SYS_sigaltstack), 0, (long)&stack);
    stack_flags_in_handler = stack.ss_flags;
    RAW(BSD(SYS_sigreturn), (long)context, style);
    abort();
}

static void check_signals() {
    stack_t stack = {malloc(SIGSTKSZ), SIGSTKSZ};
    CHECK(!RAW(BSD(SYS_sigaltstack), (long)&stack).failed);
    struct __sigaction action = {
        .sa_handler = (void *)abort, .sa_tramp = trampoline, .sa_flags = SA_ONSTACK};
    CHECK(!RAW(BSD(SYS_sigaction), SIGUSR1, (long)&action).failed);
    raise(SIGUSR1);
    CHECK_EQUAL(stack_flags_in_handler, SS_ONSTACK);
    CHECK(!RAW(BSD(SYS_sigaltstack), 0, (long)&stack).failed && stack.ss_flags == 0);
    stack.ss_flags = SS_DISABLE;
    CHECK(!RAW(BSD(SYS_sigaltstack), (long)&stack).failed);

    sigprocmask(SIG_SETMASK, &(sigset_t){~0U}, nullptr);
    CHECK_EQUAL(RAW(BSD(SYS_getpid), 0).first, getpid());
}

int main() {
    check_results();
    check_traps();
    check_fork_and_exec();
    check_threads();
    check_bsdthread();
    check_signals();
}
