#include "arch/registers.h"

#include <string.h>

// Linux follows the general registers with a list of records, each opening with a magic number
// and its size.
enum { FLOATING_MAGIC = 0x46508001, SYNDROME_MAGIC = 0x45535201, SCALABLE_MAGIC = 0x53564501 };

struct record {
    uint32_t magic, size;
};

struct floating_record {
    struct record header;
    uint32_t fpsr, fpcr;
    __uint128_t v[32];
};

struct syndrome_record {
    struct record header;
    uint64_t syndrome;
};

struct scalable_record {
    struct record header;
    uint16_t vector_size, reserved[3];
    char z[];
};

static void *find_record(const ucontext_t *host, uint32_t magic) {
    struct record *record = (struct record *)host->uc_mcontext.__reserved;
    for (; record->magic; record = (struct record *)((char *)record + record->size))
        if (record->magic == magic)
            return record;
    return nullptr;
}

// Both systems have x0 to x30, sp and pc in a row.
enum { GENERAL_SIZE = 33 * sizeof(uint64_t) };

void arch_registers_from_host(const ucontext_t *host, struct darwin_mcontext *registers) {
    const struct syndrome_record *fault = find_record(host, SYNDROME_MAGIC);
    const struct floating_record *floating = find_record(host, FLOATING_MAGIC);
    *registers = (struct darwin_mcontext){
        .exception = {host->uc_mcontext.fault_address, fault ? fault->syndrome : 0},
        .general.cpsr = host->uc_mcontext.pstate,
        .floating = {.fpsr = floating->fpsr, .fpcr = floating->fpcr},
    };
    memcpy(&registers->general, (const char *)&host->uc_mcontext + offsetof(mcontext_t, regs),
           GENERAL_SIZE);
    memcpy(registers->floating.v, floating->v, sizeof floating->v);
}

void arch_registers_to_host(const struct darwin_mcontext *registers, ucontext_t *host) {
    const uint64_t condition_flags = 0xf0000000;
    memcpy((char *)&host->uc_mcontext + offsetof(mcontext_t, regs), &registers->general,
           GENERAL_SIZE);
    host->uc_mcontext.pstate &= ~condition_flags;
    host->uc_mcontext.pstate |= registers->general.cpsr & condition_flags;

    struct floating_record *floating = find_record(host, FLOATING_MAGIC);
    floating->fpsr = registers->floating.fpsr;
    floating->fpcr = registers->floating.fpcr;
    memcpy(floating->v, registers->floating.v, sizeof floating->v);

    // Each v register is the start of a z register. Linux believes the former, qemu the latter.
    struct scalable_record *scalable = find_record(host, SCALABLE_MAGIC);
    for (int i = 0; scalable && scalable->header.size > sizeof *scalable && i < 32; i++)
        memcpy(scalable->z + i * scalable->vector_size, &floating->v[i], sizeof *floating->v);
}

const uint64_t *arch_return_address_on_entry(const struct darwin_mcontext *registers) {
    return &registers->general.lr;
}

void arch_start_context();

// The arguments are ints by rights, and on the stack Darwin packs them as such.
void arch_prepare_call(struct darwin_mcontext *registers, void *stack_top,
                       const struct context_call *call) {
    enum { IN_REGISTERS = 8 };
    int *stack = (int *)((uintptr_t)((int *)stack_top - call->argument_count) & -16);
    for (int i = 0; i < call->argument_count; i++) {
        if (i < IN_REGISTERS)
            registers->general.x[i] = call->arguments[i];
        else
            stack[i - IN_REGISTERS] = call->arguments[i];
    }
    registers->general.x[19] = (uintptr_t)call->function;
    registers->general.x[20] = (uintptr_t)call->finish;
    registers->general.x[21] = (uintptr_t)call->link;
    registers->general.fp = 0;
    registers->general.sp = (uintptr_t)stack;
    registers->general.pc = (uintptr_t)arch_start_context;
}

// tpidrro_el0 cannot be set. Code that reads it is rewritten to load thread_slots instead.
void arch_set_thread_slots([[maybe_unused]] void **slots) {}
