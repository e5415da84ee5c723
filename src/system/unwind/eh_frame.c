#include "system/unwind/eh_frame.h"

#include <stdatomic.h>

// DW_EH_PE_*: how a pointer is stored.
enum {
    FORMAT_MASK = 0x07,
    NATIVE = 0,
    LEB128 = 1,
    LAST_FIXED_SIZE = 4, // 2, 3 and 4 stand for 2, 4 and 8 bytes
    SIGNED = 0x08,
    BASE_MASK = 0x70,
    PC_RELATIVE = 0x10,
    INDIRECT = 0x80,
    OMITTED = 0xff,
};

// What an FDE takes from its common entry.
struct cie {
    bool has_augmentation_data;
    uint8_t address_encoding, lsda_encoding, personality_encoding;
    uintptr_t personality;
};

static uint64_t read_number(struct reader *reader, uint8_t encoding) {
    unsigned format = encoding & FORMAT_MASK;
    if (format == LEB128)
        return encoding & SIGNED ? (uint64_t)read_sleb(reader) : read_uleb(reader);
    if (format > LAST_FIXED_SIZE)
        return reader_overrun(reader);
    unsigned size = format == NATIVE ? sizeof(void *) : 1u << (format - 1);
    unsigned spare_bits = 64 - 8 * size;
    uint64_t value = read_integer(reader, size);
    return encoding & SIGNED ? (uint64_t)((int64_t)(value << spare_bits) >> spare_bits) : value;
}

// Does not follow an indirection. A stored 0 is null whatever it is relative to.
static uintptr_t read_pointer(struct reader *reader, uint8_t encoding) {
    if (encoding == OMITTED)
        return 0;
    unsigned base = encoding & BASE_MASK;
    if (base && base != PC_RELATIVE)
        return reader_overrun(reader);
    uintptr_t place = (uintptr_t)reader->at, value = read_number(reader, encoding);
    return value && base ? place + value : value;
}

static uintptr_t follow(uintptr_t pointer, uint8_t encoding) {
    return pointer && (encoding & INDIRECT) ? *(const uintptr_t *)pointer : pointer;
}

size_t eh_frame_record_size(const uint8_t *record) {
    uint32_t length;
    memcpy(&length, record, sizeof length);
    return length ? sizeof length + (size_t)length : 0;
}

// The body of the record at `offset`.
static struct reader open_record(struct bytes section, uint64_t offset) {
    struct reader record = reader_at(section, offset);
    uint64_t length = read_integer(&record, 4);
    if (length && length <= (size_t)(record.end - record.at))
        record.end = record.at + length;
    else
        reader_overrun(&record);
    return record;
}

static bool read_cie(struct reader record, struct cie *cie) {
    if (read_integer(&record, 4) != 0)
        return false;
    uint8_t version = read_byte(&record);
    const char *letters = read_string(&record);
    read_uleb(&record); // the code and data alignments, and the return address's column
    read_sleb(&record);
    if (version == 1)
        read_byte(&record);
    else
        read_uleb(&record);

    *cie = (struct cie){.has_augmentation_data = *letters == 'z', .lsda_encoding = OMITTED};
    if (cie->has_augmentation_data)
        read_uleb(&record);
    for (; cie->has_augmentation_data && *letters; letters++) {
        if (*letters == 'R') {
            cie->address_encoding = read_byte(&record);
        } else if (*letters == 'L') {
            cie->lsda_encoding = read_byte(&record);
        } else if (*letters == 'P') {
            cie->personality_encoding = read_byte(&record);
            cie->personality = read_pointer(&record, cie->personality_encoding);
        }
    }
    return !record.overrun && !*letters;
}

// Fails unless the function covers `pc`, if that is not 0.
static bool read_fde(struct bytes section, uint64_t offset, uintptr_t pc,
                     struct function_info *info) {
    struct reader record = open_record(section, offset);
    uint32_t back_to_cie = read_integer(&record, 4);
    struct cie cie;
    if (!back_to_cie || !read_cie(open_record(section, offset + 4 - back_to_cie), &cie))
        return false;
    uintptr_t start = read_pointer(&record, cie.address_encoding);
    uintptr_t size = read_number(&record, cie.address_encoding);
    uintptr_t lsda = 0;
    if (cie.has_augmentation_data && read_uleb(&record))
        lsda = read_pointer(&record, cie.lsda_encoding);
    if (record.overrun || (pc && pc - start >= size))
        return false;
    info->fde = section.start + offset;
    info->start = start;
    info->end = start + size;
    info->lsda = follow(lsda, cie.lsda_encoding);
    info->personality = follow(cie.personality, cie.personality_encoding);
    return true;
}

bool eh_frame_describe(const uint8_t *fde, struct function_info *info) {
    size_t size = eh_frame_record_size(fde);
    uint32_t back_to_cie = 0;
    if (size > sizeof back_to_cie)
        memcpy(&back_to_cie, fde + 4, sizeof back_to_cie);
    size_t offset = back_to_cie - 4;
    return back_to_cie && read_fde((struct bytes){fde - offset, offset + size}, offset, 0, info);
}

// An image without __unwind_info has no index, so remember where each scan ended. Like any hint
// this is checked on use, which makes it safe when images come and go.
static _Atomic uint32_t *remembered_offset(uintptr_t pc) {
    enum { HASH_BITS = 10 };
    static _Atomic uint32_t offsets[1 << HASH_BITS];
    return &offsets[pc * 0x9e3779b97f4a7c15 >> (64 - HASH_BITS)];
}

bool eh_frame_find(struct bytes section, uint32_t hint, uintptr_t pc, struct function_info *info) {
    if (read_fde(section, hint, pc, info) || read_fde(section, *remembered_offset(pc), pc, info))
        return true;
    for (size_t offset = 0; !open_record(section, offset).overrun;
         offset += eh_frame_record_size(section.start + offset)) {
        if (read_fde(section, offset, pc, info)) {
            *remembered_offset(pc) = offset;
            return true;
        }
    }
    return false;
}
