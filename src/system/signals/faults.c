// The signal, code and address that Darwin gives a fault.
#include "mydyld/loader.h"
#include "system/core/translate.h"
#include "system/signals/internal.h"

static const struct translation arithmetic_codes[] = {
    SAME_NAME(FPE_FLTDIV), SAME_NAME(FPE_FLTOVF), SAME_NAME(FPE_FLTUND), SAME_NAME(FPE_FLTRES),
    SAME_NAME(FPE_FLTINV), SAME_NAME(FPE_FLTSUB), SAME_NAME(FPE_INTDIV), SAME_NAME(FPE_INTOVF),
};

// A protection fault is a SIGBUS, except in the main thread's stack and the guard below it.
static bool is_bus_error(const siginfo_t *host) {
    enum { STACK_GUARD_SIZE = 1 << 20 };
    const struct loader_program *program = loader_program();
    uintptr_t depth = (uintptr_t)program->stack_top - (uintptr_t)host->si_addr;
    return host->si_signo == SIGSEGV && host->si_code == SEGV_ACCERR &&
           depth > program->stack_size + STACK_GUARD_SIZE;
}

static int code_of(int number, int host_code) {
    switch (number) {
    case DARWIN_SIGFPE:
        return value_to_darwin(TABLE(arithmetic_codes), host_code, 0);
    case DARWIN_SIGILL:
        return ARCH_ILLEGAL_INSTRUCTION_CODE;
    case DARWIN_SIGTRAP:
        return ARCH_BREAKPOINT_CODE;
    case DARWIN_SIGBUS:
        return ARCH_BUS_ERROR_CODE;
    default: // an address that no mapping could have gives no code
        if (host_code == SI_KERNEL)
            return 0;
        return host_code == SEGV_ACCERR ? DARWIN_SEGV_ACCERR : ARCH_UNMAPPED_ADDRESS_CODE;
    }
}

void describe_fault(const siginfo_t *host, const struct darwin_mcontext *registers,
                    struct darwin_siginfo_t *fault) {
    int number = is_bus_error(host) ? DARWIN_SIGBUS : signal_to_darwin(host->si_signo);
    bool is_access = number == DARWIN_SIGSEGV || number == DARWIN_SIGBUS;
    *fault = (struct darwin_siginfo_t){
        .si_signo = number,
        .si_code = code_of(number, host->si_code),
        .si_addr_ = is_access ? host->si_addr : (void *)registers->general.pc,
    };
}
