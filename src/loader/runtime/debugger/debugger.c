#include "loader/runtime/debugger/debugger.h"

#include "loader/context.h"
#include "loader/image.h"
#include "loader/runtime/debugger/symbol_file.h"

// gdb fixes the names of the descriptor and the function, and the layouts up to `image`.
struct jit_entry {
    struct jit_entry *next, *previous;
    struct bytes symbol_file;
    const struct image *image;
};

enum jit_action { JIT_REGISTER = 1, JIT_UNREGISTER };

struct {
    uint32_t version, action;
    struct jit_entry *relevant, *first;
} __jit_debug_descriptor = {.version = 1};

[[gnu::noinline]] void __jit_debug_register_code() { __asm__ volatile("" ::: "memory"); }
[[gnu::noinline]] static void unwatched_twin() { __asm__ volatile("" ::: "memory"); }

// gdb keeps a breakpoint on the function, so its code shows a debugger without a system call.
static bool is_debugged() {
    return settings.debugger || *(const volatile uint8_t *)__jit_debug_register_code !=
                                    *(const volatile uint8_t *)unwatched_twin;
}

static void notify(enum jit_action action, struct jit_entry *entry) {
    __jit_debug_descriptor.action = action;
    __jit_debug_descriptor.relevant = entry;
    __jit_debug_register_code();
}

// Out of memory, the image only goes without names.
static void show_image(const struct image *image) {
    struct jit_entry *entry = loader_allocate(sizeof *entry), *next = __jit_debug_descriptor.first;
    if (!entry)
        return;
    *entry = (struct jit_entry){next, nullptr, make_symbol_file(&image->macho), image};
    if (!entry->symbol_file.start) {
        loader_free(entry);
        return;
    }
    if (next)
        next->previous = entry;
    __jit_debug_descriptor.first = entry;
    notify(JIT_REGISTER, entry);
}

// Whoever attaches to a running program calls this from gdb.
[[gnu::cold, gnu::noinline]] void mydyld_show_images() {
    const struct jit_entry *latest = __jit_debug_descriptor.first;
    for (size_t i = 0; i < images.count; i++) {
        const struct image *image = images.items[i];
        if (image_is_mapped(image) && (!latest || image->sequence > latest->image->sequence))
            show_image(image);
    }
}

void show_new_images_to_debugger() {
    if (is_debugged())
        mydyld_show_images();
}

void hide_dying_images_from_debugger() {
    for (struct jit_entry *entry = __jit_debug_descriptor.first, *next; entry; entry = next) {
        next = entry->next;
        if (!entry->image->dying)
            continue;
        *(entry->previous ? &entry->previous->next : &__jit_debug_descriptor.first) = next;
        if (next)
            next->previous = entry->previous;
        notify(JIT_UNREGISTER, entry);
        loader_free((void *)entry->symbol_file.start);
        loader_free(entry);
    }
}
