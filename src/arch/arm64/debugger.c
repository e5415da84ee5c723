#include "arch/debugger.h"

#include <elf.h>

const uint16_t arch_elf_machine = EM_AARCH64;

// Until x29 is set the return address is still in its register, and the caller's frame is found
// from x29, so the stack pointer's moves need no stages.
bool arch_read_prologue(struct bytes function, const struct frame_rule *body,
                        struct prologue *prologue) {
    const uint32_t add_x29_sp = 0x910003fd, immediate = 0x003ffc00;
    if (body->cfa_register != DWARF_FP)
        return false;
    prologue_add(prologue, (struct frame_stage){0, DWARF_SP});
    for (struct reader code = reader_at(function, 0); !code.overrun;) {
        if ((read_integer(&code, 4) & ~immediate) == add_x29_sp) {
            prologue_end(prologue, code.at - function.start, body);
            return true;
        }
    }
    return false;
}
