// The few _Unwind_* calls in which Darwin's unwinder differs from libgcc.
#include "system/unwind/cursor.h"
#include "system/unwind/lookup.h"

struct trace {
    _Unwind_Trace_Fn visit;
    void *argument;
    uintptr_t callers_stack;
    bool started;
    _Unwind_Reason_Code result;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    struct trace *trace = argument;
    trace->started |= _Unwind_GetCFA(frame) == trace->callers_stack;
    if (trace->started && _Unwind_GetIP(frame))
        trace->result = trace->visit(frame, trace->argument);
    return trace->result;
}

// There is no last frame with a null address, and what stops the walk is also its result.
_Unwind_Reason_Code darwin__Unwind_Backtrace(_Unwind_Trace_Fn visit, void *argument) {
    struct trace trace = {visit, argument, (uintptr_t)__builtin_dwarf_cfa()};
    unwind_walk(visit_frame, &trace);
    return trace.result == _URC_NO_REASON ? _URC_END_OF_STACK : trace.result;
}

uintptr_t darwin__Unwind_GetGR(struct _Unwind_Context *frame, int number) {
    if (number == UNW_REG_IP || number == DWARF_PC)
        return _Unwind_GetIP(frame);
    if (number == UNW_REG_SP || number == DWARF_SP)
        return _Unwind_GetCFA(frame);
    return _Unwind_GetGR(frame, number);
}
