// Where the Objective-C ABI of arm64 differs from x86_64's. Assembly includes this too.
#pragma once

#define BOOL_ENCODING "B"

// A tagged pointer has its high bit set. Its low three bits pick a class; all ones defer to the
// eight below the high bit.
#define TAGGED_MASK 0x8000000000000000
#define TAGGED_SLOT_MASK 7
#define TAGGED_PAYLOAD_LEFT_SHIFT 1
#define TAGGED_EXTENDED_MASK 0x8000000000000007
#define TAGGED_EXTENDED_SLOT_SHIFT 55
#define TAGGED_EXTENDED_PAYLOAD_LEFT_SHIFT 9
#define TAGGED_SLOT_OF_TAG(tag) (tag)

#ifndef __ASSEMBLER__
#include <stdint.h>

// How far past a return address the call that claims the result can end.
enum { CLAIM_DISTANCE = 8 };

// Whether the code passes a result straight to another call: the compiler's marker, or a bl.
static inline bool arch_may_claim_result(const void *return_address) {
    const uint32_t mov_x29_x29 = 0xaa1d03fd, bl_opcode = 0x25;
    uint32_t instruction = *(const uint32_t *)return_address;
    return instruction == mov_x29_x29 || instruction >> 26 == bl_opcode;
}
#endif
