// Two instructions need rewriting. `svc` becomes an undefined instruction, which traps. A read of
// tpidrro_el0, which Linux keeps at 0, becomes a branch to an island that loads the slots' address.
#include "arch/raw_calls.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr uint32_t SVC_0 = 0xd4000001;
constexpr uint32_t SVC_0X80 = 0xd4001001;
constexpr uint32_t MRS_TPIDRRO_EL0 = 0xd53bd060;
constexpr uint32_t MRS_TPIDR_EL0 = 0xd53bd040;
constexpr uint32_t LDR_WITH_OFFSET = 0xf9400000;
constexpr uint32_t BRANCH = 0x14000000;

// Permanently undefined instructions. The second takes a register's number, and serves where no
// island is in reach.
enum { TRAP_FOR_SVC = 0xda80, TRAP_FOR_MRS = 0xdaa0 };

enum { REGISTER_BITS = 31, LDR_OFFSET_LIMIT = 32768, BRANCH_REACH = 128 << 20, ISLAND_WORDS = 3 };
enum { CARRY_FLAG = 1 << 29, MACHINE_CALL = INT32_MIN, MACHINE_SET_SLOTS = 2 };

void raw_call_entry();

void (*const arch_enable_traps)() = nullptr;

// These work on a word and on a vector of words.
#define IS_SVC(word) (((word) | (SVC_0 ^ SVC_0X80)) == SVC_0X80)
#define IS_MRS(word) (((word) & ~REGISTER_BITS) == MRS_TPIDRRO_EL0)

static bool block_has_site(const uint32_t *block, int vectors) {
    typedef uint32_t vector [[gnu::vector_size(16), gnu::aligned(4)]];
    vector found = {};
    for (const vector *words = (const vector *)block; vectors > 0; words++, vectors--)
        found |= (vector)(IS_SVC(*words) | IS_MRS(*words));
    return found[0] | found[1] | found[2] | found[3];
}

static uint32_t *next_site(uint32_t *word, const uint32_t *end) {
    enum { BLOCK_VECTORS = 16, BLOCK_WORDS = 4 * BLOCK_VECTORS };
    while (end - word >= BLOCK_WORDS && !block_has_site(word, BLOCK_VECTORS))
        word += BLOCK_WORDS;
    while (word < end && !IS_SVC(*word) && !IS_MRS(*word))
        word++;
    return word;
}

static bool in_reach(const void *from, const void *to) {
    return labs((char *)to - (char *)from) < BRANCH_REACH - 16;
}

static uint32_t branch(const uint32_t *from, const uint32_t *to) {
    return BRANCH | ((to - from) & 0x03ffffff);
}

// Tries places further and further from the sites, on either side. The host may ignore each hint.
static uint32_t *map_islands(const uint32_t *first, const uint32_t *last, size_t size) {
    enum { STEP = 1 << 20 };
    for (uintptr_t distance = STEP; distance < BRANCH_REACH;
         distance += distance < 16 * STEP ? distance : 8 * STEP) {
        const uintptr_t hints[] = {(uintptr_t)first - distance, (uintptr_t)last + distance};
        for (int i = 0; i < 2; i++) {
            char *islands = mmap((void *)(hints[i] & -STEP), size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            if (islands == MAP_FAILED)
                return nullptr;
            if (in_reach(first, islands + size) && in_reach(last, islands))
                return (uint32_t *)islands;
            munmap(islands, size);
        }
    }
    return nullptr;
}

// Moves *island past what it uses.
static uint32_t replacement(const uint32_t *site, uint32_t **island, ptrdiff_t slots_offset) {
    if (IS_SVC(*site))
        return TRAP_FOR_SVC;
    uint32_t target = *site & REGISTER_BITS, *words = *island;
    if (target == REGISTER_BITS) // the zero register
        return *site;
    if (!words)
        return TRAP_FOR_MRS | target;
    words[0] = MRS_TPIDR_EL0 | target;
    words[1] = LDR_WITH_OFFSET | slots_offset / 8 << 10 | target << 5 | target;
    words[2] = branch(&words[2], site + 1);
    *island += ISLAND_WORDS;
    return branch(site, words);
}

static bool make_executable(void *start, size_t size) {
    __builtin___clear_cache(start, (char *)start + size);
    return mprotect(start, size, PROT_READ | PROT_EXEC) == 0;
}

// Only a page that has a site is copied, and it is never writable and executable at once.
static bool rewrite_sites(uint32_t *site, const uint32_t *end, ptrdiff_t slots_offset,
                          struct adaptation *result) {
    uintptr_t page_size = getpagesize();
    uint32_t *island = result->islands;
    while (site < end) {
        char *page = (char *)((uintptr_t)site & -page_size);
        if (mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0)
            return false;
        for (; site < end && (char *)site < page + page_size; site = next_site(site + 1, end)) {
            result->needs_traps |= IS_SVC(*site) || !island;
            *site = replacement(site, &island, slots_offset);
        }
        if (!make_executable(page, page_size))
            return false;
    }
    return !result->islands || make_executable(result->islands, result->islands_size);
}

bool arch_adapt_code(uint8_t *start, size_t size, ptrdiff_t slots_offset,
                     struct adaptation *result) {
    const uint32_t *end = (uint32_t *)((uintptr_t)(start + size) & -4);
    uint32_t *first = next_site((uint32_t *)((uintptr_t)(start + 3) & -4), end), *last = first;
    *result = (struct adaptation){};
    for (uint32_t *site = first; site < end; site = next_site(site + 1, end)) {
        result->islands_size += IS_MRS(*site) ? ISLAND_WORDS * sizeof *site : 0;
        last = site;
    }
    if (result->islands_size && slots_offset < LDR_OFFSET_LIMIT)
        result->islands = map_islands(first, last, result->islands_size);
    return first >= end || rewrite_sites(first, last + 1, slots_offset, result);
}

// Whether an `ldr` (literal) in the code loads the word, which is how a JIT reaches its constants.
static bool is_constant(const uint32_t *word, const uint32_t *start, const uint32_t *end) {
    enum { LITERAL_MASK = 0x3b000000, LITERAL_LOAD = 0x18000000, IS_VECTOR = 1 << 26 };
    for (const uint32_t *load = start; load < end; load++) {
        if ((*load & LITERAL_MASK) != LITERAL_LOAD)
            continue;
        const uint32_t *target = load + ((int32_t)(*load << 8) >> 13);
        unsigned size_field = *load >> 30;
        int words = *load & IS_VECTOR ? 1 << size_field : size_field == 1 ? 2 : 1;
        if (word >= target && word < target + words)
            return true;
    }
    return false;
}

// No islands: a JIT may move its code, or free it without a word.
void arch_adapt_generated_code(uint8_t *start, size_t size,
                               void (*replace)(uint32_t *site, uint32_t trap)) {
    uint32_t *first = (uint32_t *)((uintptr_t)(start + 3) & -4), *no_island = nullptr;
    const uint32_t *end = (uint32_t *)((uintptr_t)(start + size) & -4);
    for (uint32_t *site = next_site(first, end); site < end; site = next_site(site + 1, end))
        if (!is_constant(site, first, end))
            replace(site, replacement(site, &no_island, 0));
}

// x16 holds the number: negated for a Mach trap.
static void decode_request(const unsigned long long *x, struct raw_request *request) {
    int number = x[16];
    if (number == MACHINE_CALL)
        request->kind = x[3] == MACHINE_SET_SLOTS ? RAW_CALL_SET_SLOTS : RAW_CALL_INVALID;
    else
        request->kind = number < 0 ? RAW_CALL_MACH : RAW_CALL_BSD;
    request->number = labs(number);
    for (int i = 0; i < RAW_CALL_ARGUMENTS; i++)
        request->arguments[i] = x[i];
}

enum trap arch_decode_trap(const siginfo_t *info, ucontext_t *context, void *slots,
                           struct raw_request *request, struct raw_return *back) {
    if (info->si_signo != SIGILL || info->si_code <= 0)
        return TRAP_NOT_OURS;
    mcontext_t *saved = &context->uc_mcontext;
    uint32_t instruction = *(const uint32_t *)saved->pc;
    if (instruction >= TRAP_FOR_MRS && instruction < TRAP_FOR_MRS + REGISTER_BITS) {
        saved->regs[instruction & REGISTER_BITS] = (uintptr_t)slots;
        saved->pc += sizeof instruction;
        return TRAP_HANDLED;
    }
    if (instruction != TRAP_FOR_SVC)
        return TRAP_NOT_OURS;
    decode_request(saved->regs, request);
    *back = (struct raw_return){
        {0, saved->regs[1]}, saved->pstate, saved->pc + sizeof instruction, saved->sp};
    return TRAP_RAW_CALL;
}

// Darwin reserves x18, so the program keeps nothing there.
void arch_divert_to_call(ucontext_t *context, struct raw_call *call, uintptr_t stack_top) {
    context->uc_mcontext.regs[18] = (uintptr_t)call;
    context->uc_mcontext.sp = stack_top;
    context->uc_mcontext.pc = (uintptr_t)raw_call_entry;
}

void arch_set_carry(struct raw_return *back, bool carry) {
    back->flags = carry ? back->flags | CARRY_FLAG : back->flags & ~CARRY_FLAG;
}
