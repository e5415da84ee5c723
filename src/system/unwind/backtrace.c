// <execinfo.h>. Like Darwin's, it follows frame pointers and not unwind tables, so it crosses a
// JIT's frames and is safe at any instruction.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/memory/mapping.h"
#include "system/unwind/abi.h"
#include "system/unwind/cursor.h"
#include "system/unwind/lookup.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>

struct walk {
    struct unwind_cursor cursor;
    uintptr_t readable_page;
};

static bool is_readable(struct walk *walk, uintptr_t address) {
    enum { SMALLEST_PAGE = 4096 };
    if (address / SMALLEST_PAGE != walk->readable_page && !memory_is_readable((void *)address))
        return false;
    walk->readable_page = address / SMALLEST_PAGE;
    return true;
}

// The chain need not go upwards: a signal handler may have a stack of its own.
static bool step_by_frame_pointer(struct walk *walk) {
    struct unwind_cursor *cursor = &walk->cursor;
    uintptr_t address = *cursor_register(cursor, DWARF_FP);
    if (!address || address % sizeof(struct frame_record) || !is_readable(walk, address))
        return false;
    const struct frame_record *record = (const struct frame_record *)address;
    *cursor_register(cursor, DWARF_FP) = (uintptr_t)record->caller;
    *cursor_register(cursor, DWARF_SP) = (uintptr_t)(record + 1);
    *cursor_register(cursor, DWARF_PC) = record->return_address;
    cursor->after_call = true;
    return record->return_address && record->caller != record;
}

static bool step(struct walk *walk) {
    if (!HOST_KEEPS_FRAME_POINTERS &&
        unwind_is_host_code(*cursor_register(&walk->cursor, DWARF_PC)))
        return cursor_step(&walk->cursor);
    return step_by_frame_pointer(walk);
}

// The first address is the one to which `frame` returns.
int darwin_backtrace_from_fp(void *frame, void **addresses, int capacity) {
    struct walk walk = {.readable_page = UINTPTR_MAX};
    *cursor_register(&walk.cursor, DWARF_FP) = (uintptr_t)frame;
    int count = 0;
    while (count < capacity && step(&walk))
        addresses[count++] = (void *)*cursor_register(&walk.cursor, DWARF_PC);
    return count;
}

int darwin_backtrace(void **addresses, int capacity) {
    int count = darwin_backtrace_from_fp(__builtin_frame_address(0), addresses, capacity);
    __asm__ volatile(""); // a tail call would give up the frame that the walk starts from
    return count;
}

// Only Swift's tasks have an id, or frames off the stack.
size_t darwin_backtrace_async(void **addresses, size_t capacity, uint32_t *task_id) {
    int count = darwin_backtrace_from_fp(__builtin_frame_address(0), addresses,
                                         capacity < INT32_MAX ? capacity : INT32_MAX);
    if (task_id)
        *task_id = 0;
    return count;
}

// A line of a backtrace. A symbol's name can be of any length, so it is not copied.
struct line {
    char before[320];
    const char *symbol;
    char after[32];
};

// Without a symbol the offset counts from the image, and without an image from 0.
static void describe(int number, const void *address, struct line *line) {
    struct darwin_dl_info info = {};
    darwin_dladdr(address, &info);
    const char *image = info.dli_fname ? basename(info.dli_fname) : "???";
    const void *base = info.dli_sname ? info.dli_saddr : info.dli_fbase;
    line->symbol = info.dli_fname ? image : "0x0";
    if (info.dli_sname)
        line->symbol = info.dli_sname;
    snprintf(line->before, sizeof line->before, "%-4d%-35s 0x%016" PRIxPTR " ", number, image,
             (uintptr_t)address);
    snprintf(line->after, sizeof line->after, " + %" PRIuPTR, (uintptr_t)address - (uintptr_t)base);
}

// One block holds the pointers and, after them, the text.
char **darwin_backtrace_symbols(void *const *addresses, int count) {
    struct line *lines = count < 0 ? nullptr : calloc(count, sizeof *lines);
    if (!lines)
        return nullptr;
    size_t size = count * sizeof(char *);
    for (int i = 0; i < count; i++) {
        describe(i, addresses[i], &lines[i]);
        size += strlen(lines[i].before) + strlen(lines[i].symbol) + strlen(lines[i].after) + 1;
    }
    char **strings = malloc(size);
    char *text = strings ? (char *)(strings + count) : nullptr;
    for (int i = 0; strings && i < count; i++) {
        strings[i] = text;
        text += sprintf(text, "%s%s%s", lines[i].before, lines[i].symbol, lines[i].after) + 1;
    }
    free(lines);
    return strings;
}

static struct iovec piece(const char *text) { return (struct iovec){(void *)text, strlen(text)}; }

void darwin_backtrace_symbols_fd(void *const *addresses, int count, int fd) {
    for (int i = 0; i < count; i++) {
        struct line line;
        describe(i, addresses[i], &line);
        struct iovec pieces[] = {piece(line.before), piece(line.symbol), piece(line.after),
                                 piece("\n")};
        if (darwin_result(writev(fd, pieces, COUNT_OF(pieces))) < 0)
            return;
    }
}

void darwin_backtrace_image_offsets(void *const *addresses, struct darwin_image_offset *offsets,
                                    int count) {
    for (int i = 0; i < count; i++) {
        const char *header = darwin_dyld_image_header_containing_address(addresses[i]);
        offsets[i] = (struct darwin_image_offset){};
        if (header) {
            darwin__dyld_get_image_uuid(header, offsets[i].uuid);
            bool is_built_in = unwind_is_host_code((uintptr_t)addresses[i]);
            offsets[i].offset = (const char *)addresses[i] - (is_built_in ? __ehdr_start : header);
        }
    }
}
