#include "system/unwind/lookup.h"

#include "arch/unwind.h"
#include "macho/unwind_info.h"
#include "system/memory/mapping.h"

struct dwarf_eh_bases {
    uintptr_t text, data, function;
};

typedef struct darwin_dyld_unwind_sections unwind_sections;

static struct bytes eh_frame_of(const unwind_sections *sections) {
    return (struct bytes){sections->dwarf_section, sections->dwarf_section_length};
}

static bool find_entry(const unwind_sections *sections, uintptr_t pc, struct unwind_entry *entry) {
    struct bytes index = {sections->compact_unwind_section,
                          sections->compact_unwind_section_length};
    uintptr_t offset = pc - (uintptr_t)sections->mh;
    return offset <= UINT32_MAX && unwind_info_find(index, offset, entry);
}

static bool describe_entry(const unwind_sections *sections, const struct unwind_entry *entry,
                           uintptr_t pc, struct function_info *info) {
    *info = (struct function_info){.header = sections->mh, .encoding = entry->encoding};
    if ((entry->encoding & UNWIND_MODE_MASK) == UNWIND_MODE_DWARF)
        return eh_frame_find(eh_frame_of(sections), entry->encoding & UNWIND_DWARF_OFFSET_MASK, pc,
                             info);
    uintptr_t base = (uintptr_t)sections->mh;
    info->start = base + entry->start;
    info->end = base + entry->end;
    if (entry->lsda)
        info->lsda = base + entry->lsda;
    if (entry->personality_slot)
        info->personality = *(const uintptr_t *)(base + entry->personality_slot);
    return entry->encoding & UNWIND_MODE_MASK;
}

static bool find_in_sections(const unwind_sections *sections, uintptr_t pc,
                             struct function_info *info) {
    struct unwind_entry entry;
    if (find_entry(sections, pc, &entry))
        return describe_entry(sections, &entry, pc, info);
    *info = (struct function_info){.header = sections->mh};
    return eh_frame_find(eh_frame_of(sections), 0, pc, info);
}

static bool find_in_program(uintptr_t pc, unwind_sections *sections, struct function_info *info) {
    if ((darwin__dyld_find_unwind_sections((const void *)pc, sections) ||
         unwind_find_registered_sections(pc, sections)) &&
        find_in_sections(sections, pc, info))
        return true;
    *info = (struct function_info){};
    return unwind_find_registered_fde(pc, info);
}

bool unwind_find_function(uintptr_t pc, struct function_info *info) {
    return unwind_is_host_code(pc) ? unwind_find_host_function(pc, info)
                                   : find_in_program(pc, &(unwind_sections){}, info);
}

// libgcc knows only DWARF, so a compact entry is spelled out as a CIE and an FDE.
struct [[gnu::packed]] translation {
    struct [[gnu::packed]] {
        uint32_t length, id;
        uint8_t version;
        char augmentation[4];
        int8_t code_alignment, data_alignment, return_address_column;
        uint8_t augmentation_size, personality_encoding;
        uintptr_t personality;
        uint8_t lsda_encoding;
    } cie;
    struct [[gnu::packed]] {
        uint32_t length, back_to_cie;
        uintptr_t start, size;
        uint8_t augmentation_size;
        uintptr_t lsda;
        uint8_t instructions[80];
    } fde;
};

static const struct translation blank_translation = {
    .cie = {.length = sizeof blank_translation.cie - 4,
            .version = 1,
            .augmentation = "zPL",
            .code_alignment = 1,
            .data_alignment = -8 & 0x7f, // as a signed LEB128
            .return_address_column = DWARF_RETURN_ADDRESS,
            .augmentation_size = 2 + sizeof(uintptr_t)},
    .fde = {.back_to_cie = sizeof blank_translation.cie + 4,
            .augmentation_size = sizeof(uintptr_t)},
};

// libgcc is done with one FDE before it asks for the next. So nothing is cached, nothing is
// allocated, and nothing goes stale when an image is unloaded.
static thread_local struct translation latest;

enum { DW_CFA_OFFSET_EXTENDED = 0x05, DW_CFA_UNDEFINED = 0x07, DW_CFA_DEF_CFA = 0x0c };

static uint8_t *put_instruction(uint8_t *at, uint8_t opcode, uint8_t number, uint32_t operand) {
    *at++ = opcode;
    *at++ = number;
    for (; operand >= 0x80; operand >>= 7)
        *at++ = operand | 0x80;
    *at++ = operand;
    return at;
}

// Returns where the instructions go.
static uint8_t *begin_fde(const struct function_info *info, unsigned cfa_register,
                          unsigned cfa_offset) {
    memcpy(&latest, &blank_translation, offsetof(struct translation, fde.instructions));
    latest.cie.personality = info->personality;
    latest.fde.start = info->start;
    latest.fde.size = info->end - info->start;
    latest.fde.lsda = info->lsda;
    return put_instruction(latest.fde.instructions, DW_CFA_DEF_CFA, cfa_register, cfa_offset);
}

static const uint8_t *end_fde(const uint8_t *end) {
    const uint8_t *fde = (const uint8_t *)&latest.fde;
    latest.fde.length = end - fde - sizeof latest.fde.length;
    return fde;
}

static const uint8_t *translate(const struct function_info *info) {
    struct frame_rule rule;
    if (!arch_expand_compact_unwind(info->encoding, (const uint8_t *)info->start,
                                    info->end - info->start, &rule))
        return nullptr;
    uint8_t *at = begin_fde(info, rule.cfa_register, rule.cfa_offset);
    for (unsigned i = 0; i < rule.saved_count; i++)
        at = put_instruction(at, DW_CFA_OFFSET_EXTENDED, rule.saved[i].number,
                             rule.saved[i].words_below);
    return end_fde(at);
}

// Given no FDE, libgcc reads the code to see whether it returns from a signal. After a wild jump
// there is no code, so it is told instead that this frame has no caller.
static const uint8_t *describe_unknown_code(uintptr_t pc) {
    if (memory_is_readable((const void *)pc))
        return nullptr;
    uint8_t *at = begin_fde(&(struct function_info){}, DWARF_SP, 0);
    *at++ = DW_CFA_UNDEFINED;
    *at++ = DWARF_RETURN_ADDRESS;
    return end_fde(at);
}

// The image of the last frame is probably that of the next. It cannot have been unloaded, since
// it has a frame on the stack, and every walk begins in libgcc, which is host code and clears this.
static thread_local unwind_sections latest_image;

const uint8_t *__wrap__Unwind_Find_FDE(uintptr_t pc, struct dwarf_eh_bases *bases) {
    struct unwind_entry entry;
    struct function_info info;
    bool found;
    if (unwind_is_host_code(pc)) {
        latest_image = (unwind_sections){};
        found = unwind_find_host_function(pc, &info);
    } else if (find_entry(&latest_image, pc, &entry)) {
        found = describe_entry(&latest_image, &entry, pc, &info);
    } else {
        found = find_in_program(pc, &latest_image, &info);
    }
    *bases = (struct dwarf_eh_bases){.function = info.start};
    if (!found)
        return describe_unknown_code(pc + 1);
    return info.fde ? info.fde : translate(&info);
}

_Unwind_Reason_Code unwind_walk(_Unwind_Trace_Fn visit, void *argument) {
    struct translation interrupted = latest;
    unwind_sections interrupted_image = latest_image;
    _Unwind_Reason_Code result = _Unwind_Backtrace(visit, argument);
    latest = interrupted;
    latest_image = interrupted_image;
    return result;
}

// A function with a compact entry has no FDE to give, but its start is still reported.
const uint8_t *darwin__Unwind_Find_FDE(uintptr_t pc, struct dwarf_eh_bases *bases) {
    struct function_info info;
    if (!unwind_find_function(pc, &info))
        return nullptr;
    *bases = (struct dwarf_eh_bases){.text = (uintptr_t)info.header, .function = info.start};
    return info.fde;
}

uintptr_t darwin__Unwind_FindEnclosingFunction(uintptr_t pc) {
    struct function_info info;
    return unwind_find_function(pc, &info) ? info.start : 0;
}
