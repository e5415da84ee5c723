// Prepares each image's code, and takes the traps that its raw calls then cause.
#include "arch/raw_calls.h"
#include "mydyld/system.h"
#include "system/core/errors.h"
#include "system/mach/vm.h"
#include "system/signals/signals.h"
#include "system/syscalls/dispatch.h"
#include "system/syscalls/syscalls.h"
#include "system/threads/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <unistd.h>

enum { CALL_STACK_SIZE = 256 * 1024, RED_ZONE = 128 };

// The program's own stack may be a goroutine's, with a few hundred bytes to spare. This lies at the
// top of one that a call borrows. There are as many as calls have ever overlapped.
struct call_stack {
    _Alignas(16) struct raw_call call;
    struct call_stack *next;
};

static struct call_stack *_Atomic call_stacks;

static struct call_stack *borrow_stack(void) {
    for (struct call_stack *stack = call_stacks; stack; stack = stack->next)
        if (!stack->call.in_progress && !atomic_exchange(&stack->call.in_progress, true))
            return stack;
    char *memory = mmap(NULL, CALL_STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, getpagesize(), PROT_NONE) != 0)
        stop_program("no memory for the stack of a system call");
    struct call_stack *stack = (struct call_stack *)(memory + CALL_STACK_SIZE) - 1;
    stack->call.in_progress = true;
    stack->next = call_stacks;
    while (!atomic_compare_exchange_weak(&call_stacks, &stack->next, stack))
        continue;
    return stack;
}

static bool take_trap(siginfo_t *info, ucontext_t *context) {
    struct raw_request request;
    struct raw_return back;
    enum trap trap = arch_decode_trap(info, context, thread_slots, &request, &back);
    if (trap != TRAP_RAW_CALL)
        return trap == TRAP_HANDLED;
    perform_if_final(&request); // it would never give a stack back

    struct call_stack *stack = borrow_stack();
    stack->call.request = request;
    stack->call.back = back;
    stack->call.perform = perform_raw_call;
    // A handler must stay on the alternate stack, or the next signal would overwrite its frames.
    bool in_handler = back.sp - (uintptr_t)context->uc_stack.ss_sp < context->uc_stack.ss_size;
    arch_divert_to_call(context, &stack->call,
                        in_handler ? (back.sp - RED_ZONE) & -16 : (uintptr_t)stack);
    return true;
}

static _Atomic bool is_trapping;

static void start_trapping_once(void) {
    signals_set_system_call_hook(take_trap);
    is_trapping = true;
    if (!arch_enable_traps)
        return;
    threads_set_start_hook(arch_enable_traps);
    if (__libc_single_threaded) // as it is during the launch, before there is a list of threads
        arch_enable_traps();
    else
        threads_run_on_each(arch_enable_traps);
}

static void start_trapping(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_trapping_once);
}

void syscalls_expect_generated_code(void) {
    if (arch_enable_traps)
        start_trapping();
}

// The program may have taken away its own right to write there already.
static void store_trap(uint32_t *site, uint32_t trap) {
    start_trapping();
    struct region region;
    void *page = (void *)((uintptr_t)site & -(uintptr_t)getpagesize());
    if (!region_from((uintptr_t)site, &region) ||
        mprotect(page, getpagesize(), region.protection | PROT_WRITE) != 0)
        stop_program("sys_icache_invalidate: cannot rewrite the instruction at %p", (void *)site);
    *site = trap;
    mprotect(page, getpagesize(), region.protection);
}

void syscalls_adapt_generated_code(void *start, size_t size) {
    arch_adapt_generated_code(start, size, store_trap);
}

void syscalls_enter_fork_child(void) {
    if (is_trapping && arch_enable_traps)
        arch_enable_traps();
}

// The loader's lock guards these.
static struct islands {
    const void *header;
    void *start;
    size_t size;
    struct islands *next;
} *all_islands;

// The libraries that macOS ships are ones that we build, and they go through libSystem.
static bool is_system_library(const struct loader_code *code) {
    return !code->is_program && strncmp(code->path, "/usr/lib/", strlen("/usr/lib/")) == 0 &&
           access(code->path, F_OK) != 0;
}

const char *system_adapt_code(const struct loader_code *code) {
    if (code->is_program)
        commpage_keep_address_free();
    if (is_system_library(code))
        return NULL;
    struct adaptation adaptation;
    if (!arch_adapt_code(code->start, code->size, thread_slots_pointer_offset(), &adaptation))
        return "cannot rewrite the instructions that reach Darwin's kernel";
    if (adaptation.needs_traps)
        start_trapping();
    if (!adaptation.islands)
        return NULL;
    struct islands *added = malloc(sizeof *added);
    if (!added)
        return "out of memory";
    *added =
        (struct islands){code->header, adaptation.islands, adaptation.islands_size, all_islands};
    all_islands = added;
    return NULL;
}

void system_forget_code(const void *header) {
    for (struct islands **link = &all_islands; *link;) {
        struct islands *islands = *link;
        if (islands->header == header) {
            *link = islands->next;
            munmap(islands->start, islands->size);
            free(islands);
        } else {
            link = &islands->next;
        }
    }
}
