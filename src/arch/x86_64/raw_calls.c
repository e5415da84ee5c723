// Raw calls trap through Linux's syscall user dispatch.
#include "arch/raw_calls.h"

#include <emmintrin.h>
#include <errno.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <unistd.h>

// Dispatch adds about 30 ns to each of a thread's system calls, a sixth of the cheapest, and
// instructions cannot be told from operands without decoding. So it stays off only while we have
// read all of the code and seen nothing like `syscall`. Reading more than this would slow a launch.
enum { SCAN_LIMIT = 256 * 1024 };

enum { SYSCALL_BYTE_0 = 0x0f, SYSCALL_BYTE_1 = 0x05, CARRY_FLAG = 1, USER_DISPATCH_CODE = 2 };

// The top byte of a call's number.
enum { CLASS_SHIFT = 24, CLASS_MACH = 1, CLASS_BSD = 2, CLASS_MACHINE = 3, MACHINE_SET_SLOTS = 3 };

enum { VDSO_SIZE_LIMIT = 16384 };

extern const char __executable_start[], etext[];
void raw_call_entry();

static __m128i positions_of(uint8_t byte, const uint8_t *bytes) {
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(byte));
}

static bool may_hold_syscall(const uint8_t *code, size_t size) {
    size_t at = 0;
    for (; at + sizeof(__m128i) < size; at += sizeof(__m128i))
        if (_mm_movemask_epi8(positions_of(SYSCALL_BYTE_0, code + at) &
                              positions_of(SYSCALL_BYTE_1, code + at + 1)))
            return true;
    for (; at + 1 < size; at++)
        if (code[at] == SYSCALL_BYTE_0 && code[at + 1] == SYSCALL_BYTE_1)
            return true;
    return false;
}

// The thread slots need no help, since %gs reaches them.
bool arch_adapt_code(uint8_t *start, size_t size, [[maybe_unused]] ptrdiff_t slots_offset,
                     struct adaptation *result) {
    static size_t total;
    total += size;
    *result =
        (struct adaptation){.needs_traps = total > SCAN_LIMIT || may_hold_syscall(start, size)};
    return true;
}

// Dispatch has been on since the memory became executable.
void arch_adapt_generated_code(uint8_t *, size_t, void (*)(uint32_t *site, uint32_t trap)) {}

// Only one range can be exempt. Linux usually puts the vDSO just below us, where it fits in.
static void enable_dispatch() {
    uintptr_t start = (uintptr_t)__executable_start, vdso = getauxval(AT_SYSINFO_EHDR);
    if (start - vdso <= VDSO_SIZE_LIMIT)
        start = vdso;
    prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, start, (uintptr_t)etext - start, 0);
}

void (*const arch_enable_traps)() = enable_dispatch;

static enum raw_call_kind kind_of(unsigned class, unsigned number) {
    if (class == CLASS_MACHINE && number == MACHINE_SET_SLOTS)
        return RAW_CALL_SET_SLOTS;
    return class == CLASS_BSD    ? RAW_CALL_BSD
           : class == CLASS_MACH ? RAW_CALL_MACH
                                 : RAW_CALL_INVALID;
}

enum trap arch_decode_trap(const siginfo_t *info, ucontext_t *context, [[maybe_unused]] void *slots,
                           struct raw_request *request, struct raw_return *back) {
    if (info->si_signo != SIGSYS || info->si_code != USER_DISPATCH_CODE)
        return TRAP_NOT_OURS;
    greg_t *saved = context->uc_mcontext.gregs;
    unsigned class = (unsigned)info->si_syscall >> CLASS_SHIFT;
    unsigned number = info->si_syscall & ((1 << CLASS_SHIFT) - 1);
    if (class == 0 && saved[REG_RIP] - getauxval(AT_SYSINFO_EHDR) < VDSO_SIZE_LIMIT) {
        long result = syscall(number, saved[REG_RDI], saved[REG_RSI], saved[REG_RDX]);
        saved[REG_RAX] = result == -1 ? -errno : result;
        return TRAP_HANDLED;
    }
    const long *stacked = (const long *)saved[REG_RSP] + 1; // past a stub's return address
    *request = (struct raw_request){kind_of(class, number),
                                    number,
                                    {saved[REG_RDI], saved[REG_RSI], saved[REG_RDX], saved[REG_R10],
                                     saved[REG_R8], saved[REG_R9], stacked[0], stacked[1]}};
    *back =
        (struct raw_return){{0, saved[REG_RDX]}, saved[REG_EFL], saved[REG_RIP], saved[REG_RSP]};
    return TRAP_RAW_CALL;
}

// `syscall` is known to change %r11 and %rcx.
void arch_divert_to_call(ucontext_t *context, struct raw_call *call, uintptr_t stack_top) {
    context->uc_mcontext.gregs[REG_R11] = (greg_t)call;
    context->uc_mcontext.gregs[REG_RSP] = stack_top;
    context->uc_mcontext.gregs[REG_RIP] = (greg_t)raw_call_entry;
}

void arch_set_carry(struct raw_return *back, bool carry) {
    back->flags = carry ? back->flags | CARRY_FLAG : back->flags & ~CARRY_FLAG;
}
