// Where the Objective-C ABI of x86_64 differs from arm64's. Assembly includes this too.
#pragma once

#define BOOL_ENCODING "c"

// A tagged pointer has its low bit set. Its low four bits pick a class; all ones defer to the next
// eight.
#define TAGGED_MASK 1
#define TAGGED_SLOT_MASK 0xf
#define TAGGED_PAYLOAD_LEFT_SHIFT 0
#define TAGGED_EXTENDED_MASK 0xf
#define TAGGED_EXTENDED_SLOT_SHIFT 4
#define TAGGED_EXTENDED_PAYLOAD_LEFT_SHIFT 0
#define TAGGED_SLOT_OF_TAG(tag) ((tag) << 1 | 1)

#ifndef __ASSEMBLER__

// How far past a return address the call that claims the result can end.
enum { CLAIM_DISTANCE = 9 };

// Whether the code passes a result straight to another call: mov %rax, %rdi; call.
static inline bool arch_may_claim_result(const void *return_address) {
    const unsigned char *code = return_address;
    return code[0] == 0x48 && code[1] == 0x89 && code[2] == 0xc7 &&
           (code[3] == 0xe8 || code[3] == 0xff);
}
#endif
