#pragma once

#include "objc/compiled.h"

#include <unwind.h>

void exceptions_start();
void exceptions_prepare_for(const void *header);
[[noreturn]] void darwin_objc_exception_throw(id exception);

typedef void exception_handler(id exception);
exception_handler *darwin_objc_setUncaughtExceptionHandler(exception_handler *handler);

// What a @catch clause names, and what is thrown: a std::type_info with a class after it.
struct exception_type {
    const void *vtable;
    const char *name;
    Class cls;
};

struct exception_type exception_type_for(Class cls);

// An exception is about to enter or leave this frame.
void call_frame_handlers(struct _Unwind_Context *frame);
