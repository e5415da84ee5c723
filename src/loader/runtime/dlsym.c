#include "loader/context.h"
#include "loader/interpose.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/scope.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/walk.h"
#include "mydyld/dyld.h"

#include <stdio.h>

struct symbol_walk {
    struct walker walker;
    struct symbol symbol;
    struct definition *found;
    uint64_t mark;
    bool defined;
};

static enum step ask_image(struct walker *self, struct link link, struct image *from) {
    struct symbol_walk *walk = (struct symbol_walk *)self;
    if (link.image->mark == walk->mark || link.kind & (LINK_UPWARD | LINK_DELAY_INIT))
        return STEP_OVER;
    link.image->mark = walk->mark;
    if (from)
        walk->defined = lookup_shallow(link.image, walk->symbol, walk->found);
    return walk->defined ? STEP_STOP : STEP_INTO;
}

static bool lookup_with_dependents(struct image *root, bool skip_root, struct symbol symbol,
                                   struct definition *found) {
    if (!skip_root && lookup_shallow(root, symbol, found))
        return true;
    struct symbol_walk walk = {{ask_image}, symbol, found, new_mark()};
    return !walk_images(&walk.walker, root) && walk.defined;
}

// Returns null, or why there is no definition.
static const char *lookup_by_handle(void *handle, struct symbol symbol, const void *caller,
                                    struct definition *found) {
    bool defined;
    lookup_limit_passed = LIMIT_NONE;
    context.work = (struct work){};
    if (handle == DARWIN_RTLD_DEFAULT) {
        defined = lookup_flat(nullptr, symbol, found);
    } else if (handle == DARWIN_RTLD_MAIN_ONLY) {
        defined = lookup_with_reexports(context.program, symbol, found);
    } else if (handle == DARWIN_RTLD_NEXT || handle == DARWIN_RTLD_SELF) {
        struct image *image = snapshot_image_at(current_snapshot(), caller);
        if (!image)
            return "called by unknown image";
        defined = lookup_with_dependents(image, handle == DARWIN_RTLD_NEXT, symbol, found);
    } else {
        struct image *image = image_of_handle(handle);
        if (!image)
            return "invalid handle";
        defined = handle_is_first_only(handle)
                      ? lookup_with_reexports(image, symbol, found)
                      : lookup_with_dependents(image, false, symbol, found);
    }
    return defined && !lookup_limit_passed ? nullptr : "symbol not found";
}

static void report(const void *handle, const char *name, const char *problem) {
    char address[24];
    snprintf(address, sizeof address, "0x%lx", (unsigned long)handle);
    fail("dlsym(%s, %s): %s",
         handle == DARWIN_RTLD_DEFAULT     ? "RTLD_DEFAULT"
         : handle == DARWIN_RTLD_NEXT      ? "RTLD_NEXT"
         : handle == DARWIN_RTLD_SELF      ? "RTLD_SELF"
         : handle == DARWIN_RTLD_MAIN_ONLY ? "RTLD_MAIN_ONLY"
                                           : address,
         name, problem);
    fail_append_lookup_limit();
    set_error_from_failure();
}

// DYLD_DLSYM_RESULT is "null" or "abort", and then perhaps "-allow:NAME:NAME...".
static bool program_forbids(const char *name) {
    const char *rule = settings.dlsym_result, *allowed = strstr(rule, "-allow:");
    FOR_EACH_ITEM (item, allowed ? allowed + strlen("-allow:") : nullptr)
        if (item.length == strlen(name) && memcmp(item.text, name, item.length) == 0)
            return false;
    if (starts_with(rule, "abort"))
        halt("dlsym(\"%s\") called, and the program's DYLD_DLSYM_RESULT forbids it", name);
    return starts_with(rule, "null");
}

// `symbol` has its underscore.
static inline void *address_of(void *handle, struct symbol symbol, const void *caller) {
    clear_error();
    struct definition found;
    lock_state();
    const char *problem = lookup_by_handle(handle, symbol, caller, &found);
    if (problem)
        report(handle, symbol.name + (*symbol.name == '_'), problem);
    unlock_state();
    if (problem)
        return nullptr;
    uintptr_t address = found.resolver ? ((uintptr_t (*)())found.resolver)() : found.address;
    return (void *)interposed_address(address, nullptr);
}

void *dlsym_from(void *handle, const char *symbol, const void *caller) {
    return address_of(handle, symbol_named(symbol), caller);
}

void *darwin_dlsym(void *handle, const char *name) {
    TRACE(TRACE_APIS, "dlsym(%p, \"%s\")", handle, name);
    if (settings.dlsym_result && program_forbids(name))
        return nullptr;
    char usual[512];
    size_t size = strlen(name) + 2;
    char *symbol = size <= sizeof usual ? usual : loader_allocate(size);
    if (!symbol) {
        set_error_from_failure();
        return nullptr;
    }
    symbol[0] = '_';
    memcpy(symbol + 1, name, size - 1);
    // Reading the copy so soon would stall.
    uint64_t hash = finish_hash(hash_more(hash_piece(EMPTY_NAME_HASH, '_', 1), name, size - 2));
    void *address =
        address_of(handle, (struct symbol){symbol, size - 1, hash}, __builtin_return_address(0));
    if (symbol != usual)
        loader_free(symbol);
    TRACE(TRACE_APIS, "     dlsym(\"%s\") => %p", name, address);
    return address;
}
