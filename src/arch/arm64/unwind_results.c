// In GCC 15, libgcc's functions that can land in a handler lose their result when they return
// instead: they restore x0, which held the exception.
#include <stdint.h>
#include <unwind.h>

static _Unwind_Reason_Code repaired(_Unwind_Reason_Code result,
                                    const struct _Unwind_Exception *exception) {
    return result == (uint32_t)(uintptr_t)exception ? _URC_END_OF_STACK : result;
}

_Unwind_Reason_Code darwin__Unwind_RaiseException(struct _Unwind_Exception *exception) {
    return repaired(_Unwind_RaiseException(exception), exception);
}

_Unwind_Reason_Code darwin__Unwind_Resume_or_Rethrow(struct _Unwind_Exception *exception) {
    return repaired(_Unwind_Resume_or_Rethrow(exception), exception);
}

_Unwind_Reason_Code darwin__Unwind_ForcedUnwind(struct _Unwind_Exception *exception,
                                                _Unwind_Stop_Fn stop, void *argument) {
    return repaired(_Unwind_ForcedUnwind(exception, stop, argument), exception);
}
