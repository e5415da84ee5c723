// LC_DYLD_INFO: four small programs. An opcode's high half says what to do, and its low half is an
// operand.
#include "macho/fixup_walk.h"

enum { OPCODE_BITS = 0xf0, OPERAND_BITS = 0x0f, POINTER_SIZE = 8, TYPE_POINTER = 1 };

enum {
    REBASE_DONE = 0x00,
    REBASE_SET_TYPE = 0x10,
    REBASE_SET_SEGMENT_AND_OFFSET = 0x20,
    REBASE_ADD_ADDRESS = 0x30,
    REBASE_ADD_ADDRESS_SCALED = 0x40,
    REBASE_DO_OPERAND_TIMES = 0x50,
    REBASE_DO_TIMES = 0x60,
    REBASE_DO_AND_ADD_ADDRESS = 0x70,
    REBASE_DO_TIMES_SKIPPING = 0x80,
};

enum {
    BIND_DONE = 0x00,
    BIND_SET_ORDINAL_OPERAND = 0x10,
    BIND_SET_ORDINAL = 0x20,
    BIND_SET_SPECIAL_ORDINAL = 0x30,
    BIND_SET_SYMBOL = 0x40,
    BIND_SET_TYPE = 0x50,
    BIND_SET_ADDEND = 0x60,
    BIND_SET_SEGMENT_AND_OFFSET = 0x70,
    BIND_ADD_ADDRESS = 0x80,
    BIND_DO = 0x90,
    BIND_DO_AND_ADD_ADDRESS = 0xa0,
    BIND_DO_AND_ADD_ADDRESS_SCALED = 0xb0,
    BIND_DO_TIMES_SKIPPING = 0xc0,

    BIND_SYMBOL_WEAK_IMPORT = 1,
};

struct machine {
    struct fixup_walk *walk;
    struct reader reader;
    uint64_t place;
    int segment;
    uint64_t count, skip; // the fixups that the last opcode asked for

    struct macho_import import;
    bool announced;
    int64_t addend;
};

static bool set_place(struct machine *machine, int segment) {
    if (segment != machine->segment && !fixup_select_segment(machine->walk, (unsigned)segment))
        return false;
    machine->segment = segment;
    machine->place = machine->walk->segment_start + read_uleb(&machine->reader);
    return true;
}

static bool check_type(struct machine *machine, int type) {
    return type == TYPE_POINTER ||
           macho_fail(machine->walk->error, "fixup type %d is not a pointer", type);
}

static bool ask_for(struct machine *machine, uint64_t count, uint64_t skip) {
    machine->count = count;
    machine->skip = skip;
    return true;
}

static bool ask_for_run(struct machine *machine) {
    uint64_t count = read_uleb(&machine->reader);
    return ask_for(machine, count, read_uleb(&machine->reader));
}

static bool step_rebase(struct machine *machine, int opcode, int operand) {
    switch (opcode) {
    case REBASE_DONE:
        machine->reader.at = machine->reader.end;
        return true;
    case REBASE_SET_TYPE:
        return check_type(machine, operand);
    case REBASE_SET_SEGMENT_AND_OFFSET:
        return set_place(machine, operand);
    case REBASE_ADD_ADDRESS:
        machine->place += read_uleb(&machine->reader);
        return true;
    case REBASE_ADD_ADDRESS_SCALED:
        machine->place += (uint64_t)operand * POINTER_SIZE;
        return true;
    case REBASE_DO_OPERAND_TIMES:
        return ask_for(machine, (uint64_t)operand, 0);
    case REBASE_DO_TIMES:
        return ask_for(machine, read_uleb(&machine->reader), 0);
    case REBASE_DO_AND_ADD_ADDRESS:
        return ask_for(machine, 1, read_uleb(&machine->reader));
    case REBASE_DO_TIMES_SKIPPING:
        return ask_for_run(machine);
    default:
        return macho_fail(machine->walk->error, "unknown rebase opcode 0x%02X", opcode);
    }
}

static bool set_ordinal(struct machine *machine, int64_t ordinal) {
    if (!(machine->import.flags & IMPORT_OVERRIDE))
        machine->import.ordinal = ordinal == (int)ordinal ? (int)ordinal : INT32_MAX;
    machine->announced = false;
    return true;
}

static bool set_symbol(struct machine *machine, int flags) {
    struct macho_import *import = &machine->import;
    const uint8_t *start = machine->reader.at;
    import->name = read_string(&machine->reader);
    import->length = (size_t)(machine->reader.at - start) - 1;
    import->flags &= ~IMPORT_WEAK;
    import->flags |= flags & BIND_SYMBOL_WEAK_IMPORT ? IMPORT_WEAK : 0;
    machine->announced = false;
    return true;
}

static bool step_bind(struct machine *machine, int opcode, int operand) {
    switch (opcode) {
    case BIND_DONE: // also ends each entry of the lazy stream
        if (!(machine->import.flags & IMPORT_LAZY))
            machine->reader.at = machine->reader.end;
        return true;
    case BIND_SET_ORDINAL_OPERAND:
        return set_ordinal(machine, operand);
    case BIND_SET_ORDINAL:
        return set_ordinal(machine, (int64_t)read_uleb(&machine->reader));
    case BIND_SET_SPECIAL_ORDINAL:
        return set_ordinal(machine, operand ? operand - 16 : 0);
    case BIND_SET_SYMBOL:
        return set_symbol(machine, operand);
    case BIND_SET_TYPE:
        return check_type(machine, operand);
    case BIND_SET_ADDEND:
        machine->addend = read_sleb(&machine->reader);
        return true;
    case BIND_SET_SEGMENT_AND_OFFSET:
        return set_place(machine, operand);
    case BIND_ADD_ADDRESS:
        machine->place += read_uleb(&machine->reader);
        return true;
    case BIND_DO:
        return ask_for(machine, 1, 0);
    case BIND_DO_AND_ADD_ADDRESS:
        return ask_for(machine, 1, read_uleb(&machine->reader));
    case BIND_DO_AND_ADD_ADDRESS_SCALED:
        return ask_for(machine, 1, (uint64_t)operand * POINTER_SIZE);
    case BIND_DO_TIMES_SKIPPING:
        return ask_for_run(machine);
    default:
        return macho_fail(machine->walk->error, "unknown bind opcode 0x%02X", opcode);
    }
}

static void expect_rebases(struct machine *machine) {
    uint64_t stride = POINTER_SIZE + machine->skip;
    uint64_t size = 1 + (stride <= SMALLEST_PAGE ? (machine->count - 1) * stride : 0);
    fixup_expect(machine->walk, machine->place, size);
}

// A run that is not all right is left to be taken singly, which finds out why.
static void rebase_adjacent(struct machine *machine) {
    struct fixup_walk *walk = machine->walk;
    uint64_t count = machine->count;
    if (!walk->visitor->rebase_adjacent || machine->skip || count > walk->fixups_left ||
        !range_fits(machine->place - walk->segment_start, count * POINTER_SIZE, walk->segment_size))
        return;
    walk->visitor->rebase_adjacent(walk->visitor, machine->place, count);
    walk->fixups_left -= count;
    machine->place += count * POINTER_SIZE;
    machine->count = 0;
}

static bool emit_fixups(struct machine *machine, bool rebasing) {
    struct fixup_walk *walk = machine->walk;
    if (!rebasing && !machine->announced) {
        if (!machine->import.name)
            return macho_fail(walk->error, "a bind names no symbol");
        if (!(machine->announced = fixup_announce(walk, &machine->import)))
            return false;
    }
    if (rebasing) {
        expect_rebases(machine);
        rebase_adjacent(machine);
    }
    for (; machine->count; machine->count--, machine->place += POINTER_SIZE + machine->skip) {
        if (!fixup_allow(walk, machine->place))
            return false;
        if (rebasing)
            walk->visitor->rebase(walk->visitor, machine->place,
                                  fixup_content(walk, machine->place));
        else
            walk->visitor->bind(walk->visitor, machine->place, walk->import_count - 1,
                                machine->addend);
    }
    return true;
}

static bool run_stream(struct fixup_walk *walk, enum macho_table stream, unsigned import_flags) {
    bool rebasing = stream == MACHO_REBASES;
    struct machine machine = {walk, reader_at(macho_table(walk->macho, stream), 0), .segment = -1};
    machine.import.flags = import_flags;
    machine.import.ordinal = import_flags & IMPORT_OVERRIDE ? ORDINAL_WEAK_DEFINITION : 0;
    walk->segment_size = 0;
    while (machine.reader.at < machine.reader.end) {
        int byte = *machine.reader.at++, opcode = byte & OPCODE_BITS, operand = byte & OPERAND_BITS;
        if (!(rebasing ? step_rebase(&machine, opcode, operand)
                       : step_bind(&machine, opcode, operand)))
            return false;
        if (machine.reader.overrun)
            return macho_fail(walk->error, "fixup opcode 0x%02X is cut off", opcode);
        if (machine.count && !emit_fixups(&machine, rebasing))
            return false;
    }
    return true;
}

bool walk_opcode_fixups(struct fixup_walk *walk) {
    return run_stream(walk, MACHO_REBASES, 0) && run_stream(walk, MACHO_BINDS, 0) &&
           run_stream(walk, MACHO_LAZY_BINDS, IMPORT_LAZY) &&
           run_stream(walk, MACHO_WEAK_BINDS, IMPORT_OVERRIDE);
}
