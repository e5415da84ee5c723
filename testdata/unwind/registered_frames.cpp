// An exception crosses code from a JIT for just as long as its FDE is registered.
// flags: -lc++
#include "check.h"

#include <libkern/OSCacheControl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unwind.h>

extern "C" void __register_frame(const void *fde);
extern "C" void __deregister_frame(const void *fde);
extern "C" void __unw_add_dynamic_eh_frame_section(const void *section);
extern "C" void __unw_remove_dynamic_eh_frame_section(const void *section);

// The code pushes a frame and calls its argument. The rules say where the frame and its return
// address are, at the time of that call.
#ifdef __arm64__
static const uint32_t code[] = {0xa9bf7bfd, 0xd63f0000, 0xa8c17bfd, 0xd65f03c0};
#define RETURN_COLUMN 30
#define RULES 0x0c, 31, 16, 0x80 | 30, 1, 0x80 | 29, 2
#else
static const uint8_t code[16] = {0x55, 0xff, 0xd7, 0x5d, 0xc3};
#define RETURN_COLUMN 16
#define RULES 0x0c, 7, 16, 0x80 | 16, 1, 0x80 | 6, 2
#endif

enum { FUNCTIONS = 200 };

struct __attribute__((packed)) Fde {
    uint32_t length = sizeof(Fde) - 4, back_to_cie;
    uint64_t start, size = sizeof code;
    uint8_t rules[8] = {RULES};
};

static struct {
    uint8_t cie[16] = {12, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0x78, RETURN_COLUMN};
    Fde fdes[FUNCTIONS];
    uint32_t end = 0;
} section;

static void (*jit_function(int number))(void (*)()) {
    return (void (*)(void (*)()))section.fdes[number].start;
}

// With no way to a handler, this returns.
static void raise_exception() {
    static _Unwind_Exception exception = {0x54455354, [](auto, auto) {}};
    CHECK_EQUAL(_Unwind_RaiseException(&exception), _URC_END_OF_STACK);
}

static bool exception_crosses(int number) {
    try {
        jit_function(number)(raise_exception);
        return false;
    } catch (...) {
        return true;
    }
}

int main() {
    size_t size = FUNCTIONS * sizeof code;
    char *memory =
        (char *)mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    for (int i = 0; i < FUNCTIONS; i++) {
        section.fdes[i].back_to_cie = sizeof section.cie + i * sizeof(Fde) + 4;
        section.fdes[i].start = (uintptr_t)memcpy(memory + i * sizeof code, code, sizeof code);
    }
    CHECK_EQUAL(mprotect(memory, size, PROT_READ | PROT_EXEC), 0);
    sys_icache_invalidate(memory, size);

    __register_frame(&section); // libgcc would take all of it, and Darwin takes none
    CHECK(!exception_crosses(0));
    for (int i = 0; i < FUNCTIONS; i += 2)
        __register_frame(&section.fdes[i]);
    for (int i = 0; i < FUNCTIONS; i += 4)
        __deregister_frame(&section.fdes[i]);
    for (int i = 0; i < FUNCTIONS; i++)
        CHECK_EQUAL(exception_crosses(i), i % 4 == 2);

    __unw_add_dynamic_eh_frame_section(&section);
    CHECK(exception_crosses(0) && exception_crosses(FUNCTIONS - 1));
    __unw_remove_dynamic_eh_frame_section(&section);
    CHECK(!exception_crosses(1));
}
