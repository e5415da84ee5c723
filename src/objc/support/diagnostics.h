// The OBJC_* environment variables, and messages that start with "objc[PID]: ".
#pragma once

#define OBJC_OPTIONS(X) \
    X(PRINT_OPTIONS, "list which options are set") \
    X(PRINT_IMAGES, "log image and library names as they are loaded") \
    X(PRINT_LOAD_METHODS, "log calls to class and category +load methods") \
    X(PRINT_INITIALIZE_METHODS, "log calls to class +initialize methods") \
    X(PRINT_RESOLVED_METHODS, "log methods created by +resolveClassMethod: and its kin") \
    X(PRINT_CLASS_SETUP, "log progress of class and category setup") \
    X(PRINT_PROTOCOL_SETUP, "log progress of protocol setup") \
    X(PRINT_IVAR_SETUP, "log processing of non-fragile ivars") \
    X(PRINT_CXX_CTORS, "log calls to C++ ctors and dtors for instance variables") \
    X(PRINT_EXCEPTIONS, "log exception handling") \
    X(PRINT_REPLACED_METHODS, "log methods replaced by category implementations") \
    X(DEBUG_NIL_SYNC, "warn about @synchronized(nil), which does no synchronization") \
    X(DEBUG_MISSING_POOLS, "warn about autorelease with no pool in place, which may be a leak") \
    X(DEBUG_DUPLICATE_CLASSES, "halt when multiple classes with the same name are present") \
    X(DISABLE_TAGGED_POINTERS, "disable tagged pointers") \
    X(DISABLE_NONPOINTER_ISA, "disable non-pointer isa fields") \
    X(DISABLE_INITIALIZE_FORK_SAFETY, "disable safety checks for +initialize after fork")

#define OPTION_NUMBER(name, help) name,
enum objc_option { OBJC_OPTIONS(OPTION_NUMBER) OPTION_COUNT };

extern bool objc_options[OPTION_COUNT];

void objc_read_options();

[[gnu::format(printf, 1, 2), gnu::cold]] void objc_inform(const char *format, ...);

// Dies of SIGABRT.
[[gnu::format(printf, 1, 2), gnu::cold, noreturn]] void objc_fatal(const char *format, ...);

#define TRACE(option, ...) (objc_options[option] ? objc_inform(__VA_ARGS__) : (void)0)
