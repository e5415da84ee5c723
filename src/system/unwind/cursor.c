// libgcc can only walk the stack that it is called on. To step from any other registers, we call it
// from a frame that claims to have been called by them.
#include "system/unwind/cursor.h"

#include "system/unwind/lookup.h"

#include <stdio.h>

struct darwin_unw_proc_info {
    uintptr_t start_ip, end_ip, lsda, handler, gp, flags;
    uint32_t format, unwind_info_size;
    const void *unwind_info, *extra;
};

void *darwin_unw_local_addr_space;

struct step {
    bool at_from, at_caller, done;
    struct unwind_cursor to;
};

static void take_register(struct _Unwind_Context *frame, int number, struct unwind_cursor *to) {
    *cursor_register(to, number) = _Unwind_GetGR(frame, number);
}

static _Unwind_Reason_Code take_caller(struct _Unwind_Context *frame, void *argument) {
    struct step *step = argument;
    if (!step->at_caller) {
        step->at_caller = step->at_from;
        step->at_from = _Unwind_GetRegionStart(frame) == (uintptr_t)arch_call_as_if_from;
        return _URC_NO_REASON;
    }
    int interrupted;
    uintptr_t pc = _Unwind_GetIPInfo(frame, &interrupted);
    for (int number = 0; number < DWARF_PC; number++)
        if (number != DWARF_SP)
            take_register(frame, number, &step->to);
    for (int i = 0; i < PRESERVED_FLOAT_COUNT; i++)
        take_register(frame, DWARF_FIRST_PRESERVED_FLOAT + i, &step->to);
    *cursor_register(&step->to, DWARF_PC) = pc;
    *cursor_register(&step->to, DWARF_SP) =
        interrupted ? _Unwind_GetGR(frame, DWARF_SP) : _Unwind_GetCFA(frame);
    step->to.after_call = !interrupted;
    step->done = pc != 0;
    return _URC_NORMAL_STOP;
}

static void walk_to_caller(void *step) { unwind_walk(take_caller, step); }

bool cursor_step(struct unwind_cursor *cursor) {
    struct unwind_cursor from = *cursor;
    *cursor_register(&from, DWARF_PC) += !from.after_call; // libgcc takes it for a return address
    struct step step = {.to = *cursor};
    arch_call_as_if_from(&from.registers, walk_to_caller, &step);
    if (step.done)
        *cursor = step.to;
    return step.done;
}

static bool find_function(struct unwind_cursor *cursor, struct function_info *info) {
    return unwind_find_function(*cursor_register(cursor, DWARF_PC) - cursor->after_call, info);
}

int darwin_unw_init_local(struct unwind_cursor *cursor, const struct unwind_registers *registers) {
    *cursor = (struct unwind_cursor){*registers};
    return UNW_ESUCCESS;
}

// The walk ends on arriving in code that cannot be unwound. A signal's return path may have no
// entry, and yet libgcc knows it by sight.
int darwin_unw_step(struct unwind_cursor *cursor) {
    struct function_info info;
    if (!cursor_step(cursor))
        return 0;
    struct unwind_cursor next = *cursor;
    return find_function(cursor, &info) || cursor_step(&next);
}

static int dwarf_number(int number) {
    if (number == UNW_REG_IP || number == UNW_REG_SP)
        return number == UNW_REG_IP ? DWARF_PC : DWARF_SP;
    return number;
}

int darwin_unw_is_fpreg(struct unwind_cursor *, int number) {
    return number >= DWARF_FIRST_FLOAT && arch_unwind_word(number) >= 0;
}

// Null unless there is such a register, of that kind.
static uint64_t *find_register(struct unwind_cursor *cursor, int number, bool is_float) {
    number = dwarf_number(number);
    if (arch_unwind_word(number) < 0 || darwin_unw_is_fpreg(cursor, number) != is_float)
        return nullptr;
    return cursor_register(cursor, number);
}

static int copy_register(void *to, const void *from) {
    if (!to || !from)
        return UNW_EBADREG;
    memcpy(to, from, sizeof(uint64_t));
    return UNW_ESUCCESS;
}

int darwin_unw_get_reg(struct unwind_cursor *cursor, int number, uint64_t *value) {
    return copy_register(value, find_register(cursor, number, false));
}

int darwin_unw_get_fpreg(struct unwind_cursor *cursor, int number, double *value) {
    return copy_register(value, find_register(cursor, number, true));
}

int darwin_unw_set_reg(struct unwind_cursor *cursor, int number, uint64_t value) {
    if (dwarf_number(number) == DWARF_PC)
        cursor->after_call = false;
    return copy_register(find_register(cursor, number, false), &value);
}

int darwin_unw_set_fpreg(struct unwind_cursor *cursor, int number, double value) {
    return copy_register(find_register(cursor, number, true), &value);
}

const char *darwin_unw_regname(struct unwind_cursor *, int number) {
    const char *name = arch_unwind_register_name(dwarf_number(number));
    return name ? name : "unknown register";
}

// Whether the next frame up was interrupted, rather than making a call.
int darwin_unw_is_signal_frame(struct unwind_cursor *cursor) {
    struct unwind_cursor next = *cursor;
    return cursor_step(&next) && !next.after_call;
}

int darwin_unw_get_proc_info(struct unwind_cursor *cursor, struct darwin_unw_proc_info *out) {
    struct function_info info;
    *out = (struct darwin_unw_proc_info){};
    if (!find_function(cursor, &info))
        return UNW_ENOINFO;
    *out = (struct darwin_unw_proc_info){
        .start_ip = info.start,
        .end_ip = info.end,
        .lsda = info.lsda,
        .handler = info.personality,
        .format = info.fde ? UNWIND_MODE_DWARF : info.encoding,
        .unwind_info_size = info.fde ? eh_frame_record_size(info.fde) : 0,
        .unwind_info = info.fde,
        .extra = info.header,
    };
    return UNW_ESUCCESS;
}

int darwin_unw_get_proc_name(struct unwind_cursor *cursor, char *name, size_t size,
                             uintptr_t *offset) {
    uintptr_t pc = *cursor_register(cursor, DWARF_PC);
    struct darwin_dl_info symbol;
    if (!darwin_dladdr((const void *)pc, &symbol) || !symbol.dli_sname)
        return UNW_EUNSPEC;
    snprintf(name, size, "%s", symbol.dli_sname);
    *offset = pc - (uintptr_t)symbol.dli_saddr;
    return UNW_ESUCCESS;
}
