// What a handler learns of a fault, what it can change, and which stack it runs on.
#include <concurrency.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/ucontext.h>

#ifdef __x86_64__
#define BY_PROCESSOR(x86_64, arm64) x86_64
#else
#define BY_PROCESSOR(x86_64, arm64) arm64
#endif

typedef void handler(int, siginfo_t *, void *);

static sigjmp_buf escape;
static siginfo_t last;
static char *handler_stack, *page;
static uintptr_t fault_address;

static void leave(int number, siginfo_t *info, void *context) {
    last = *info;
    handler_stack = __builtin_frame_address(0);
    fault_address = ((ucontext_t *)context)->uc_mcontext->__es.BY_PROCESSOR(__faultvaddr, __far);
    siglongjmp(escape, 1);
}

static void handle_faults(handler *function, int flags) {
    struct sigaction action = {.sa_sigaction = function, .sa_flags = SA_SIGINFO | flags};
    int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};
    for (int i = 0; i < 5; i++)
        CHECK_EQUAL(sigaction(numbers[i], &action, nullptr), 0);
}

#define CHECK_FAULT(statement, number, code) \
    do { \
        last.si_signo = 0; \
        if (sigsetjmp(escape, 1) == 0) { \
            statement; \
        } \
        CHECK_EQUAL(last.si_signo, number); \
        CHECK_EQUAL(last.si_code, code); \
    } while (0)

enum {
    UNMAPPED = BY_PROCESSOR(SEGV_MAPERR, SEGV_ACCERR),
    PROTECTED = BY_PROCESSOR(BUS_ADRERR, BUS_ADRALN),
};

static void test_codes() {
    handle_faults(leave, 0);
    CHECK_FAULT(*(volatile char *)8 = 0, SIGSEGV, UNMAPPED);
    CHECK_EQUAL(last.si_addr, 8);
    CHECK_FAULT(*(volatile char *)(page + 5) = 0, SIGBUS, PROTECTED);
    CHECK(last.si_addr == page + 5 && fault_address == (uintptr_t)page + 5);
    CHECK((char *)__builtin_frame_address(0) - handler_stack < 65536UL);
    CHECK_FAULT(__asm__ volatile(BY_PROCESSOR("ud2", "udf #0")), SIGILL,
                BY_PROCESSOR(ILL_ILLOPC, ILL_ILLTRP));
    CHECK_FAULT(__builtin_debugtrap(), SIGTRAP, BY_PROCESSOR(TRAP_BRKPT, 0));
#ifdef __x86_64__
    volatile int zero = 0;
    CHECK_FAULT(zero = 7 / zero, SIGFPE, FPE_INTDIV);
    CHECK_FAULT(*(volatile char *)0xdead000000000000 = 0, SIGSEGV, 0);
#endif
}

static void skip_and_edit(int number, siginfo_t *info, void *opaque) {
    ucontext_t *context = opaque;
    mcontext_t registers = context->uc_mcontext;
    const double half = 0.5;
    CHECK_EQUAL(info->si_addr, registers->__ss.BY_PROCESSOR(__rip, __pc));
    registers->__ss.BY_PROCESSOR(__rip += 2, __pc += 4);
    registers->__ss.BY_PROCESSOR(__r12, __x[20]) += 2;
    memcpy(&registers->BY_PROCESSOR(__fs.__fpu_xmm3, __ns.__v[3]), &half, sizeof half);
    sigaddset(&context->uc_sigmask, SIGUSR1);
    sigaddset(&context->uc_sigmask, SIGTRAP);
}

static void test_editing_context() {
    handle_faults(skip_and_edit, 0);
    register long integer __asm__(BY_PROCESSOR("r12", "x20")) = 40;
    register double real __asm__(BY_PROCESSOR("xmm3", "d3")) = 0;
    __asm__ volatile(BY_PROCESSOR("ud2", "udf #0") : "+r"(integer), BY_PROCESSOR("+x", "+w")(real));
    CHECK(real == 0.5 && integer == 42);
    CHECK_EQUAL(sigsetmask(0), sigmask(SIGUSR1) | sigmask(SIGTRAP));
}

static char alternate[SIGSTKSZ];

static void unprotect(int number, siginfo_t *info, void *context) {
    stack_t now;
    CHECK(sigaltstack(nullptr, &now) == 0 && now.ss_flags == SS_ONSTACK);
    CHECK_FAILS(sigaltstack(&(stack_t){alternate, sizeof alternate}, nullptr), EPERM);
    mprotect(page, 1, PROT_READ | PROT_WRITE);
}

static void set_alternate(int number, siginfo_t *info, void *context) {
    CHECK_EQUAL(sigaltstack(&(stack_t){alternate, sizeof alternate}, nullptr), 0);
}

static int recurse(const volatile char *previous) {
    volatile char filler[1024] = {1};
    return previous[0] ? recurse(filler) + filler[1] : 0;
}

static void *test_alternate_stack(void *unused) {
    stack_t old;
    CHECK(sigaltstack(nullptr, &old) == 0 && old.ss_flags == SS_DISABLE);
    CHECK_FAILS(sigaltstack(&(stack_t){alternate, 4096}, nullptr), ENOMEM);
    CHECK_FAILS(sigaltstack(&(stack_t){alternate, sizeof alternate, 64}, nullptr), EINVAL);
    handle_faults(set_alternate, SA_ONSTACK);
    raise(SIGBUS);

    handle_faults(unprotect, SA_ONSTACK);
    mprotect(page, 1, PROT_READ);
    *(volatile char *)page = 3;
    CHECK_EQUAL(*page, 3);

    handle_faults(leave, SA_ONSTACK);
    if (sigsetjmp(escape, 1) == 0)
        recurse("x");
    CHECK_EQUAL(last.si_signo, pthread_main_np() ? SIGSEGV : SIGBUS);
    CHECK(handler_stack > alternate && handler_stack < alternate + sizeof alternate);
    char *bottom =
        (char *)pthread_get_stackaddr_np(pthread_self()) - pthread_get_stacksize_np(pthread_self());
    CHECK((char *)last.si_addr < bottom && (char *)last.si_addr >= bottom - getpagesize());
    CHECK_EQUAL(sigaltstack(&(stack_t){.ss_size = SIGSTKSZ, .ss_flags = SS_DISABLE}, &old), 0);
    CHECK(old.ss_sp == alternate && old.ss_flags == 0);
    return nullptr;
}

int main() {
    page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    test_codes();
    test_editing_context();
    finish(start(test_alternate_stack, nullptr));
    test_alternate_stack(nullptr);
}
