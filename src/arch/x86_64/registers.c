#include "arch/registers.h"

#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

// The host's number for each of Darwin's general registers, up to the segment selectors.
static const uint8_t host_numbers[] = {
    REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RDI, REG_RSI, REG_RBP, REG_RSP, REG_R8,
    REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP, REG_EFL,
};

// Both systems use fxsave's layout. In the rest of it Linux describes the extended state.
enum { FXSAVE_REGISTERS_SIZE = 416, DARWIN_CODE_SEGMENT = 0x2b };

void arch_registers_from_host(const ucontext_t *host, struct darwin_mcontext *registers) {
    const greg_t *saved = host->uc_mcontext.gregs;
    *registers = (struct darwin_mcontext){
        .exception = {saved[REG_TRAPNO], 0, saved[REG_ERR], saved[REG_CR2]},
        .general.cs = DARWIN_CODE_SEGMENT,
    };
    uint64_t *general = (uint64_t *)&registers->general;
    for (size_t i = 0; i < sizeof host_numbers; i++)
        general[i] = saved[host_numbers[i]];
    memcpy(registers->floating.fxsave, host->uc_mcontext.fpregs, FXSAVE_REGISTERS_SIZE);
}

void arch_registers_to_host(const struct darwin_mcontext *registers, ucontext_t *host) {
    const uint64_t *general = (const uint64_t *)&registers->general;
    for (size_t i = 0; i < sizeof host_numbers; i++)
        host->uc_mcontext.gregs[host_numbers[i]] = general[i];
    memcpy(host->uc_mcontext.fpregs, registers->floating.fxsave, FXSAVE_REGISTERS_SIZE);
}

const uint64_t *arch_return_address_on_entry(const struct darwin_mcontext *registers) {
    return (const uint64_t *)registers->general.sp;
}

void arch_start_context();

void arch_prepare_call(struct darwin_mcontext *registers, void *stack_top,
                       const struct context_call *call) {
    enum { IN_REGISTERS = 6 };
    uint64_t *passed[IN_REGISTERS] = {
        &registers->general.rdi, &registers->general.rsi, &registers->general.rdx,
        &registers->general.rcx, &registers->general.r8,  &registers->general.r9,
    };
    uint64_t *stack = (uint64_t *)((uintptr_t)((uint64_t *)stack_top - call->argument_count) & -16);
    for (int i = 0; i < call->argument_count; i++)
        *(i < IN_REGISTERS ? passed[i] : &stack[i - IN_REGISTERS]) = call->arguments[i];
    registers->general.r12 = (uintptr_t)call->function;
    registers->general.r13 = (uintptr_t)call->finish;
    registers->general.r14 = (uintptr_t)call->link;
    registers->general.fp = 0;
    registers->general.sp = (uintptr_t)stack;
    registers->general.pc = (uintptr_t)arch_start_context;
}

// Linux leaves %gs to the program, and since 5.9 lets it be set without a system call.
void arch_set_thread_slots(void **slots) {
    if (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE)
        __asm__ volatile("wrgsbase %0" ::"r"(slots) : "memory");
    else
        syscall(SYS_arch_prctl, ARCH_SET_GS, slots);
}
