// What all CoreFoundation objects share. They need no Objective-C runtime, but become its objects
// too if it is loaded. The only allocators are the built-in ones, which all mean malloc.
#pragma once

#include "objc/compiled.h"

// The compiler's constant strings fix this layout, and the number of their type.
struct cf_object {
    Class isa;
    uint8_t flags, type;
    _Atomic uint32_t references; // 0 in one that lasts for ever
};

enum cf_type {
    CF_FOREIGN = 1, // any other Objective-C object
    CF_ALLOCATOR,
    CF_STRING = 7,
    CF_NULL,
    CF_ARRAY,
    CF_DICTIONARY,
    CF_DATA,
    CF_BOOLEAN,
    CF_NUMBER,
    CF_DATE,
    CF_DATE_FORMATTER,
    CF_TIME_ZONE,
    CF_LOCALE,
    CF_ERROR,
    CF_URL,
    CF_RUN_LOOP,
    CF_RUN_LOOP_SOURCE,
    CF_RUN_LOOP_TIMER,
    FS_EVENT_STREAM,
    SEC_CERTIFICATE,
    SEC_POLICY,
    SEC_TRUST,
    CF_TYPE_COUNT,
};

struct cf_string;

// Any but the name may be null. Each type fills in its own when the library starts, so that no
// other program pays for rebasing the pointers.
extern struct cf_operations {
    const char *name;
    void (*finalize)(void *object);
    bool (*equal)(const void *one, const void *other);
    size_t (*hash)(const void *object);
    void (*describe)(const void *object, struct cf_string *onto);
} cf_operations[CF_TYPE_COUNT];

extern struct objc_class cf_object_class, cf_string_class, darwin___CFConstantStringClassReference;

struct cf_range {
    long location, length;
};

enum { CF_NOT_FOUND = -1, CF_IS_MUTABLE = 1 };

#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

// Zeroed, with one reference.
void *cf_create(enum cf_type type, size_t size);
void *cf_make_permanent(void *object);

// From malloc. Running out of memory stops the program.
void *cf_resize(void *memory, size_t count, size_t size);
char *cf_copy_text(const char *text, size_t length);

// Each stops the program, as macOS does, and names the function that was misused.
void cf_check_range(const char *function, struct cf_range range, long length);
void cf_check_mutable(const char *function, const void *object);

// Frees the buffer that a NoCopy function was given.
void darwin_CFAllocatorDeallocate(const void *allocator, void *memory);

size_t darwin_CFGetTypeID(const void *object);
void *darwin_CFRetain(const void *object);
void darwin_CFRelease(const void *object);
long darwin_CFGetRetainCount(const void *object);
int darwin_CFEqual(const void *one, const void *other);
size_t darwin_CFHash(const void *object);
struct cf_string *darwin_CFCopyDescription(const void *object);
int cf_try_retain(struct cf_object *object);
int cf_is_deallocating(const struct cf_object *object);

// These accept null.
void *cf_retain_optional(const void *object);
void cf_release_optional(const void *object);

static inline void cf_release_variable(void *variable) { cf_release_optional(*(void **)variable); }

// Marks a variable whose object is released when its block is left.
#define CF_SCOPED [[gnu::cleanup(cf_release_variable)]]

// Each sets up its own types and constants, for frameworks/start.c.
void cf_base_start();
void cf_strings_start();
void cf_arrays_start();
void cf_dictionaries_start();
void cf_data_start();
void cf_numbers_start();
void cf_times_start();
void cf_date_formatters_start();
void cf_locales_start();
void cf_errors_start();
void cf_urls_start();
void cf_run_loops_start();
void fs_events_start();
void sec_objects_start();
