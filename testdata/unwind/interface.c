// <unwind.h> and <libunwind.h>, as a language's runtime uses them.
// flags: -fexceptions
// linkers: lld ld64
#include "check.h"

#include <libunwind.h>
#include <setjmp.h>
#include <signal.h>
#include <unwind.h>

#define OWN_FRAME __attribute__((noinline, disable_tail_calls))

static uintptr_t addresses[64];
static int count, limit;

static _Unwind_Reason_Code record(struct _Unwind_Context *frame, void *unused) {
    CHECK(_Unwind_GetIP(frame) != 0);
    CHECK_EQUAL(_Unwind_GetGR(frame, UNW_REG_SP), _Unwind_GetCFA(frame));
    addresses[count++] = _Unwind_GetIP(frame);
    return count == limit ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

static bool has_address(void *address) {
    for (int i = 0; i < count; i++)
        if (addresses[i] == (uintptr_t)address)
            return true;
    return false;
}

static void walk_from_handler(int number) {
    count = limit = 0;
    CHECK_EQUAL(_Unwind_Backtrace(record, nullptr), _URC_END_OF_STACK);
}

OWN_FRAME static void check_backtrace() {
    limit = 2;
    CHECK_EQUAL(_Unwind_Backtrace(record, nullptr), _URC_NORMAL_STOP);
    CHECK(count == 2 && addresses[1] == (uintptr_t)__builtin_return_address(0));
    CHECK(_Unwind_FindEnclosingFunction((void *)addresses[0]) <= (void *)check_backtrace);
    CHECK(_Unwind_FindEnclosingFunction(&count) == nullptr);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = walk_from_handler}, nullptr);
    raise(SIGUSR1);
    CHECK(has_address(__builtin_return_address(0)));
}

static struct _Unwind_Exception exception = {.exception_class = 0x54455354};
static jmp_buf landing;
static int cleanups;

static void count_cleanup(int *unused) { cleanups++; }

static _Unwind_Reason_Code stop_above(int version, _Unwind_Action actions, uint64_t class,
                                      struct _Unwind_Exception *thrown,
                                      struct _Unwind_Context *frame, void *boundary) {
    CHECK(actions & _UA_FORCE_UNWIND && class == exception.exception_class);
    if (_Unwind_GetCFA(frame) > (uintptr_t)boundary)
        longjmp(landing, 1);
    return _URC_NO_REASON;
}

OWN_FRAME static void descend(int depth, void *boundary) {
    __attribute__((cleanup(count_cleanup))) int guard = 0;
    if (depth)
        descend(depth - 1, boundary);
    CHECK_EQUAL(_Unwind_RaiseException(&exception), _URC_END_OF_STACK);
    CHECK_EQUAL(cleanups, 0);
    _Unwind_ForcedUnwind(&exception, stop_above, boundary);
    CHECK(!"it should not return");
}

OWN_FRAME static void check_forced_unwinding() {
    if (!setjmp(landing))
        descend(2, __builtin_frame_address(0));
    CHECK_EQUAL(cleanups, 3);
}

#ifdef __arm64__
enum { FRAME_POINTER = UNW_AARCH64_FP, RESULT = UNW_AARCH64_X0 };
#define FRAME_POINTER_NAME "fp"
#else
enum { FRAME_POINTER = UNW_X86_64_RBP, RESULT = UNW_X86_64_RAX };
#define FRAME_POINTER_NAME "rbp"
#endif

static unw_word_t register_of(unw_cursor_t *cursor, int number) {
    unw_word_t value;
    CHECK_EQUAL(unw_get_reg(cursor, number, &value), UNW_ESUCCESS);
    return value;
}

// Returns to its caller through the cursor.
OWN_FRAME int resume_caller(void *callers_frame) {
    unw_context_t context;
    unw_cursor_t cursor;
    CHECK(unw_getcontext(&context) == 0 && unw_init_local(&cursor, &context) == 0);
    char name[32];
    unw_word_t offset;
    unw_proc_info_t info;
    CHECK_EQUAL(unw_get_proc_name(&cursor, name, sizeof name, &offset), 0);
    CHECK_STRING(name, "resume_caller");
    CHECK(unw_get_proc_info(&cursor, &info) == 0 && info.format && !unw_is_signal_frame(&cursor));
    CHECK(info.start_ip <= (uintptr_t)resume_caller && (uintptr_t)resume_caller < info.end_ip);
    CHECK_STRING(unw_regname(&cursor, FRAME_POINTER), FRAME_POINTER_NAME);
    CHECK_EQUAL(unw_get_reg(&cursor, 500, &offset), UNW_EBADREG);

    CHECK_EQUAL(unw_step(&cursor), 1);
    CHECK_EQUAL(register_of(&cursor, UNW_REG_IP), __builtin_return_address(0));
    CHECK_EQUAL(register_of(&cursor, UNW_REG_SP), (char *)__builtin_frame_address(0) + 16);
    CHECK_EQUAL(register_of(&cursor, FRAME_POINTER), callers_frame);
    CHECK_EQUAL(unw_set_reg(&cursor, RESULT, 42), 0);
    return unw_resume(&cursor);
}

static void step_from_handler(int number) {
    unw_context_t context;
    unw_cursor_t cursor;
    unw_getcontext(&context);
    unw_init_local(&cursor, &context);
    int signal_frames = 0;
    for (count = 0; unw_step(&cursor) > 0; count++) {
        CHECK(count < 64);
        addresses[count] = register_of(&cursor, UNW_REG_IP);
        signal_frames += unw_is_signal_frame(&cursor);
    }
    CHECK_EQUAL(signal_frames, 1);
}

OWN_FRAME static void check_cursors() {
    CHECK_EQUAL(resume_caller(__builtin_frame_address(0)), 42);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = step_from_handler}, nullptr);
    raise(SIGUSR1);
    CHECK(has_address(__builtin_return_address(0)));
}

int main() {
    check_backtrace();
    check_forced_unwinding();
    check_cursors();
}
