// The numbers that objc_msgSend shares with the C code. Assembly includes this too.
#pragma once

// The bits of an object's first word that hold its class.
#define ISA_CLASS_MASK 0x0000fffffffffff8

#define CLASS_SUPERCLASS 8
#define CLASS_CACHE 16

// A selector's first bucket lies at (selector << BUCKET_SHIFT) & mask, past CACHE_BUCKETS.
#define CACHE_MASK 0
#define CACHE_BUCKETS 16
#define BUCKET_SHIFT 4
#define BUCKET_SIZE 16
#define BUCKET_IMP 8

// Not 0, which a null selector would match.
#define EMPTY_KEY 1

#define METHOD_NAME 0
#define METHOD_IMP 16

#define BLOCK_INVOKE 16

// A block's trampoline finds its data this far past itself.
#define TRAMPOLINE_SIZE 16
#define TRAMPOLINE_DATA_DISTANCE 65536
