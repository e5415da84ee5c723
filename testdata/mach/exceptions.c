// Exception ports, and a thread's state from outside.
#include "check.h"

#include <mach/mach.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __arm64__
typedef arm_thread_state64_t thread_state;
enum {
    FLAVOR = ARM_THREAD_STATE64,
    FLOAT_FLAVOR = ARM_NEON_STATE64,
    FLOAT_COUNT = ARM_NEON_STATE64_COUNT
};
#define PC __pc
#define SP __sp
#define ILLEGAL_INSTRUCTION "udf #7"
enum { ILLEGAL_SIZE = 4, ILLEGAL_SUBCODE = 7, PUSHED_BY_CALL = 0 };
#else
typedef x86_thread_state64_t thread_state;
enum {
    FLAVOR = x86_THREAD_STATE64,
    FLOAT_FLAVOR = x86_FLOAT_STATE64,
    FLOAT_COUNT = x86_FLOAT_STATE64_COUNT
};
#define PC __rip
#define SP __rsp
#define ILLEGAL_INSTRUCTION "ud2"
enum { ILLEGAL_SIZE = 2, ILLEGAL_SUBCODE = 0, PUSHED_BY_CALL = 8 };
#endif

enum { STATE_COUNT = sizeof(thread_state) / sizeof(natural_t) };

boolean_t exc_server(mach_msg_header_t *request, mach_msg_header_t *reply);

static mach_port_t port, main_thread;
static volatile int64_t seen_type, seen_codes[2];
static volatile int declined;

static thread_state state_of(thread_t thread) {
    thread_state state;
    mach_msg_type_number_t count = STATE_COUNT;
    CHECK_EQUAL(thread_get_state(thread, FLAVOR, (thread_state_t)&state, &count), 0);
    return state;
}

static void set_state(thread_t thread, thread_state state) {
    CHECK_EQUAL(thread_set_state(thread, FLAVOR, (thread_state_t)&state, STATE_COUNT), 0);
}

kern_return_t catch_exception_raise(mach_port_t to, thread_t thread, task_t task, int type,
                                    exception_data_t codes, mach_msg_type_number_t count) {
    CHECK(to == port && thread == main_thread && task == mach_task_self() && count == 2);
    seen_type = type;
    seen_codes[0] = codes[0];
    seen_codes[1] = codes[1];
    if (type != EXC_BAD_INSTRUCTION)
        return declined++, KERN_FAILURE;
    thread_state state = state_of(thread);
    state.PC += ILLEGAL_SIZE;
    set_state(thread, state);
    return KERN_SUCCESS;
}

kern_return_t catch_exception_raise_state(mach_port_t to, int type, exception_data_t codes,
                                          mach_msg_type_number_t count, int *flavor,
                                          thread_state_t old, mach_msg_type_number_t old_count,
                                          thread_state_t new, mach_msg_type_number_t *new_count) {
    CHECK(*flavor == FLAVOR && old_count == STATE_COUNT);
    seen_type = type;
    *(thread_state *)new = *(thread_state *)old;
    ((thread_state *)new)->PC += ILLEGAL_SIZE;
    *new_count = old_count;
    return KERN_SUCCESS;
}

kern_return_t catch_exception_raise_state_identity(
    mach_port_t to, thread_t thread, task_t task, int type, exception_data_t codes,
    mach_msg_type_number_t count, int *flavor, thread_state_t old, mach_msg_type_number_t old_count,
    thread_state_t new, mach_msg_type_number_t *new_count) {
    CHECK_EQUAL(thread, main_thread);
    return catch_exception_raise_state(to, type, codes, count, flavor, old, old_count, new,
                                       new_count);
}

#pragma pack(4)
struct wide_request {
    mach_msg_header_t header;
    mach_msg_body_t body;
    mach_msg_port_descriptor_t thread, task;
    NDR_record_t ndr;
    int type;
    unsigned count;
    int64_t codes[2];
};
#pragma pack()

// Makes the faulting page usable, as a garbage collector would.
static boolean_t serve_one(mach_msg_header_t *header, mach_msg_header_t *reply) {
    if (exc_server(header, reply))
        return true;
    struct wide_request *request = (struct wide_request *)header;
    CHECK(header->msgh_id == 2405 && header->msgh_size == sizeof *request);
    seen_type = request->type;
    seen_codes[0] = request->codes[0];
    seen_codes[1] = request->codes[1];
    vm_address_t page = request->codes[1];
    ((mig_reply_error_t *)reply)->RetCode =
        vm_allocate(mach_task_self(), &page, 1, VM_FLAGS_OVERWRITE);
    return true;
}

static void *serve(void *unused) {
    mach_msg_server(serve_one, 4096, port, 0);
    return nullptr;
}

static void check_behaviors() {
    for (int behavior = EXCEPTION_DEFAULT; behavior <= EXCEPTION_STATE_IDENTITY; behavior++) {
        CHECK_EQUAL(thread_set_exception_ports(main_thread, EXC_MASK_BAD_INSTRUCTION, port,
                                               behavior, FLAVOR),
                    0);
        seen_type = 0;
        __asm__ volatile(ILLEGAL_INSTRUCTION);
        CHECK_EQUAL(seen_type, EXC_BAD_INSTRUCTION);
    }
    CHECK(seen_codes[0] == 1 && seen_codes[1] == ILLEGAL_SUBCODE);
}

static volatile char *inaccessible_page() {
    return mmap(nullptr, vm_page_size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
}

static sigjmp_buf escape;
static void jump_out(int number) { siglongjmp(escape, number); }

// The thread's handler declines each time. First the task's takes over, and then the signal's.
static void check_fallbacks() {
    CHECK_EQUAL(thread_set_exception_ports(main_thread, EXC_MASK_BAD_ACCESS, port,
                                           EXCEPTION_DEFAULT, THREAD_STATE_NONE),
                0);
    exception_behavior_t wide = (exception_behavior_t)(EXCEPTION_DEFAULT | MACH_EXCEPTION_CODES);
    CHECK_EQUAL(task_set_exception_ports(mach_task_self(), EXC_MASK_BAD_ACCESS, port, wide,
                                         THREAD_STATE_NONE),
                0);
    volatile char *page = inaccessible_page();
    page[3] = 1;
    CHECK(declined == 1 && seen_type == EXC_BAD_ACCESS && page[3] == 1);
    CHECK(seen_codes[0] == KERN_PROTECTION_FAILURE && seen_codes[1] == (intptr_t)&page[3]);
    munmap((void *)page, vm_page_size);
    CHECK_EQUAL(page[3], 0);
    CHECK_EQUAL(seen_codes[0], KERN_INVALID_ADDRESS);

    exception_mask_t masks[32];
    mach_msg_type_number_t count;
    mach_port_t ports[32];
    exception_behavior_t behaviors[32];
    thread_state_flavor_t flavors[32];
    CHECK_EQUAL(task_swap_exception_ports(mach_task_self(), EXC_MASK_ALL, MACH_PORT_NULL,
                                          EXCEPTION_DEFAULT, THREAD_STATE_NONE, masks, &count,
                                          ports, behaviors, flavors),
                0);
    CHECK(count == 2 && masks[0] == EXC_MASK_BAD_ACCESS && ports[0] == port &&
          behaviors[0] == wide);
    CHECK(masks[1] == (EXC_MASK_ALL & ~EXC_MASK_BAD_ACCESS) && ports[1] == MACH_PORT_NULL);
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = jump_out}, nullptr);
    if (!sigsetjmp(escape, 1)) {
        *inaccessible_page() = 1;
        CHECK(!"it should have faulted");
    }
    CHECK_EQUAL(declined, 3);
    CHECK_EQUAL(thread_set_exception_ports(main_thread, 1u << 30, port, EXCEPTION_DEFAULT, 0),
                KERN_INVALID_ARGUMENT);
}

static volatile long spins;

static void *spin(void *unused) {
    for (;;)
        spins++;
}

static void leave_thread() { pthread_exit("redirected"); }

static void check_suspension() {
    pthread_t spinner;
    CHECK_EQUAL(pthread_create(&spinner, nullptr, spin, nullptr), 0);
    while (!spins)
        usleep(100);
    thread_t thread = pthread_mach_thread_np(spinner);
    CHECK_EQUAL(thread_resume(thread), KERN_FAILURE);
    CHECK(thread_suspend(thread) == 0 && thread_suspend(thread) == 0 && thread_resume(thread) == 0);
    long stopped_at = spins;
    thread_state state = state_of(thread);
    CHECK(state.PC - (uintptr_t)spin < 64);
    CHECK((uintptr_t)pthread_get_stackaddr_np(spinner) - state.SP <
          pthread_get_stacksize_np(spinner));

    natural_t words[THREAD_STATE_MAX];
    mach_msg_type_number_t count = THREAD_STATE_MAX;
    CHECK(thread_get_state(thread, MACHINE_THREAD_STATE, words, &count) == 0 && words[0] == FLAVOR);
    CHECK(count == MACHINE_THREAD_STATE_COUNT && memcmp(words + 2, &state, sizeof state) == 0);
    count = THREAD_STATE_MAX;
    CHECK(thread_get_state(thread, FLOAT_FLAVOR, words, &count) == 0 && count == FLOAT_COUNT);
    count = STATE_COUNT - 1;
    CHECK_EQUAL(thread_get_state(thread, FLAVOR, words, &count), KERN_INVALID_ARGUMENT);

    state.PC = (uintptr_t)leave_thread;
    state.SP = (state.SP - 512) / 16 * 16 - PUSHED_BY_CALL;
    set_state(thread, state);
    CHECK_EQUAL(spins, stopped_at);
    CHECK_EQUAL(thread_resume(thread), 0);
    void *result;
    CHECK_EQUAL(pthread_join(spinner, &result), 0);
    CHECK_STRING(result, "redirected");
    CHECK_EQUAL(thread_suspend(thread), MACH_SEND_INVALID_DEST);
}

int main() {
    main_thread = mach_thread_self();
    mach_port_options_t options = {MPO_INSERT_SEND_RIGHT};
    CHECK_EQUAL(mach_port_construct(mach_task_self(), &options, 0, &port), 0);
    pthread_t server;
    CHECK_EQUAL(pthread_create(&server, nullptr, serve, nullptr), 0);
    check_behaviors();
    check_fallbacks();
    check_suspension();
}
