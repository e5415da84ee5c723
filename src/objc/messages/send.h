// Sending messages from C, and the search behind objc_msgSend.
#pragma once

#include "objc/messages/selectors.h"

// As declared, for a method that takes up to two integers or pointers, and returns one or nothing.
id darwin_objc_msgSend(const void *receiver, SEL selector, const void *first, const void *second);
void darwin__objc_msgForward();
void darwin__objc_msgForward_stret();

static inline id objc_send_with(const void *receiver, SEL selector, const void *argument) {
    return darwin_objc_msgSend(receiver, selector, argument, nullptr);
}

static inline id objc_send(const void *receiver, SEL selector) {
    return objc_send_with(receiver, selector, nullptr);
}

// For a method that returns a BOOL.
static inline bool objc_ask(const void *receiver, SEL selector, const void *argument) {
    return (BOOL)(uintptr_t)objc_send_with(receiver, selector, argument);
}

enum search_option { MAY_INITIALIZE = 1, MAY_RESOLVE = 2 };

// Null if the class has no such method. The runtime lock must not be held.
IMP objc_look_up(Class cls, SEL selector, int options);

IMP darwin_class_getMethodImplementation(Class cls, SEL selector);
int darwin_class_respondsToSelector(Class cls, SEL selector);

// Foundation sets this, to throw an exception instead of ending the program.
extern void (*objc_unrecognized_handler)(const char *message);
[[noreturn]] void objc_unrecognized(id receiver, SEL selector);
