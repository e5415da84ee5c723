// Unwind information for code that is in no image.
#include "system/core/errors.h"
#include "system/unwind/cursor.h"
#include "system/unwind/lookup.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>

struct registration {
    uintptr_t start, end;
    const uint8_t *fde;
};

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void *tree; // of registrations, none of which overlap
static _Atomic bool is_in_use;

static int compare_ranges(const void *left, const void *right) {
    const struct registration *a = left, *b = right;
    return (a->start >= b->end) - (a->end <= b->start);
}

static struct registration *overlapping(uintptr_t start, uintptr_t end) {
    struct registration **node = tfind(&(struct registration){start, end}, &tree, compare_ranges);
    return node ? *node : nullptr;
}

static void forget(struct registration *registration) {
    tdelete(registration, &tree, compare_ranges);
    free(registration);
}

// A fork waits for a change to end. Its child has none of the other readers.
static void lock_for_fork() { pthread_rwlock_rdlock(&lock); }
static void unlock_in_parent() { pthread_rwlock_unlock(&lock); }
static void unlock_in_child() { pthread_rwlock_init(&lock, nullptr); }

static void start_using() {
    pthread_atfork(lock_for_fork, unlock_in_parent, unlock_in_child);
    is_in_use = true;
}

static void lock_for_change() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_using);
    pthread_rwlock_wrlock(&lock);
}

// Darwin's takes one FDE, where libgcc's takes a whole section; it ignores a CIE.
void darwin___register_frame(const uint8_t *fde) {
    struct function_info info;
    if (!eh_frame_describe(fde, &info) || info.start >= info.end)
        return;
    lock_for_change();
    for (struct registration *stale; (stale = overlapping(info.start, info.end));)
        forget(stale);
    struct registration *registration = malloc(sizeof *registration);
    if (registration)
        *registration = (struct registration){info.start, info.end, fde};
    if (!registration || !tsearch(registration, &tree, compare_ranges))
        stop_program("__register_frame: out of memory");
    pthread_rwlock_unlock(&lock);
}

void darwin___deregister_frame(const uint8_t *fde) {
    struct function_info info;
    if (!eh_frame_describe(fde, &info))
        return;
    lock_for_change();
    struct registration *registration = overlapping(info.start, info.end);
    if (registration && registration->fde == fde)
        forget(registration);
    pthread_rwlock_unlock(&lock);
}

static void for_each_record(const uint8_t *record, void (*action)(const uint8_t *)) {
    for (size_t size; (size = eh_frame_record_size(record)); record += size)
        action(record);
}

void darwin___unw_add_dynamic_eh_frame_section(const uint8_t *section) {
    for_each_record(section, darwin___register_frame);
}

void darwin___unw_remove_dynamic_eh_frame_section(const uint8_t *section) {
    for_each_record(section, darwin___deregister_frame);
}

bool unwind_find_registered_fde(uintptr_t pc, struct function_info *info) {
    // The lock fails in a signal handler that has interrupted this thread's own registration.
    if (!is_in_use || pthread_rwlock_rdlock(&lock) != 0)
        return false;
    struct registration *registration = overlapping(pc, pc + 1);
    bool found = registration && eh_frame_describe(registration->fde, info);
    pthread_rwlock_unlock(&lock);
    return found;
}

// A JIT that lays out whole images answers for them itself. Darwin has room for as many.
typedef int section_finder(uintptr_t pc, struct darwin_dyld_unwind_sections *sections);
enum { MAX_FINDERS = 8 };
static section_finder *_Atomic finders[MAX_FINDERS];

static bool replace_finder(section_finder *old, section_finder *replacement) {
    for (int i = 0; i < MAX_FINDERS; i++) {
        section_finder *expected = old;
        if (atomic_compare_exchange_strong(&finders[i], &expected, replacement))
            return true;
    }
    return false;
}

int darwin___unw_add_find_dynamic_unwind_sections(section_finder *finder) {
    if (replace_finder(finder, finder))
        return UNW_EINVAL;
    return replace_finder(nullptr, finder) ? UNW_ESUCCESS : UNW_ENOMEM;
}

int darwin___unw_remove_find_dynamic_unwind_sections(section_finder *finder) {
    return replace_finder(finder, nullptr) ? UNW_ESUCCESS : UNW_EINVAL;
}

bool unwind_find_registered_sections(uintptr_t pc, struct darwin_dyld_unwind_sections *sections) {
    for (int i = 0; i < MAX_FINDERS; i++) {
        section_finder *finder = finders[i];
        *sections = (struct darwin_dyld_unwind_sections){};
        if (finder && finder(pc, sections))
            return true;
    }
    return false;
}
