// setjmp and longjmp. Unlike glibc's, Darwin's setjmp saves the signal mask.
#include "system/signals/signals.h"

#include <stdio.h>
#include <unistd.h>

struct jump_buffer {
    struct jump_registers registers;
    darwin_sigset_t mask;
    int has_mask;
};

static_assert(sizeof(struct jump_buffer) <= ARCH_JMP_BUF_SIZE, "fits");

// Each setjmp saves the registers and jumps here, so this returns to the program.
int context_finish_setjmp(struct jump_buffer *buffer, int save_mask) {
    buffer->has_mask = save_mask;
    if (save_mask)
        buffer->mask = signals_mask();
    return 0;
}

[[noreturn]] void darwin__longjmp(const struct jump_buffer *buffer, int value) {
    arch_long_jump(&buffer->registers, value ? value : 1);
}

[[noreturn]] void darwin_longjmp(const struct jump_buffer *buffer, int value) {
    if (buffer->has_mask)
        signals_set_mask(buffer->mask);
    darwin__longjmp(buffer, value);
}

void darwin_longjmperror() { dprintf(STDERR_FILENO, "longjmp botch.\n"); }
