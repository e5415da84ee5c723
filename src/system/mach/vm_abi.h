// Mach's view of memory. Protections have the values of PROT_*.
// sdk: mach/mach.h
#pragma once

#include "system/mach/abi.h"

enum {
    DARWIN_VM_PROT_DEFAULT = 0x3,
    DARWIN_VM_PROT_ALL = 0x7,
    DARWIN_VM_PROT_COPY = 0x10,
    DARWIN_VM_PROT_IS_MASK = 0x40,
};

enum { DARWIN_VM_INHERIT_SHARE = 0, DARWIN_VM_INHERIT_COPY = 1, DARWIN_VM_INHERIT_NONE = 2 };

enum {
    DARWIN_VM_FLAGS_ANYWHERE = 0x1,
    DARWIN_VM_FLAGS_OVERWRITE = 0x4000,
    DARWIN_VM_FLAGS_RETURN_DATA_ADDR = 0x100000,
};

constexpr uint32_t DARWIN_VM_FLAGS_USER_MAP = 0xff97509f;

enum {
    DARWIN_MAP_MEM_NAMED_CREATE = 0x20000,
    DARWIN_MAP_MEM_VM_COPY = 0x200000,
};

enum {
    DARWIN_VM_SYNC_ASYNCHRONOUS = 0x1,
    DARWIN_VM_SYNC_SYNCHRONOUS = 0x2,
    DARWIN_VM_SYNC_INVALIDATE = 0x4,
    DARWIN_VM_SYNC_CONTIGUOUS = 0x20,
};

enum {
    DARWIN_VM_BEHAVIOR_DEFAULT = 0,
    DARWIN_VM_BEHAVIOR_RANDOM = 1,
    DARWIN_VM_BEHAVIOR_SEQUENTIAL = 2,
    DARWIN_VM_BEHAVIOR_RSEQNTL = 3,
    DARWIN_VM_BEHAVIOR_WILLNEED = 4,
    DARWIN_VM_BEHAVIOR_DONTNEED = 5,
    DARWIN_VM_BEHAVIOR_FREE = 6,
    DARWIN_VM_BEHAVIOR_REUSABLE = 8,
    DARWIN_VM_BEHAVIOR_REUSE = 9,
    DARWIN_VM_BEHAVIOR_CAN_REUSE = 10,
};

enum {
    DARWIN_VM_REGION_BASIC_INFO_64 = 9,
    DARWIN_VM_REGION_BASIC_INFO = 10,
    DARWIN_VM_REGION_TOP_INFO = 12,
    DARWIN_VM_REGION_EXTENDED_INFO = 13,
};

enum { DARWIN_SM_COW = 1, DARWIN_SM_PRIVATE = 2, DARWIN_SM_SHARED = 4 };

#pragma pack(push, 4)

struct darwin_vm_region_basic_info_64 {
    int protection, max_protection;
    unsigned inheritance;
    int shared, reserved;
    uint64_t offset;
    int behavior;
    unsigned short user_wired_count;
};

struct darwin_vm_region_top_info {
    unsigned obj_id, ref_count, private_pages_resident, shared_pages_resident;
    unsigned char share_mode;
};

struct darwin_vm_region_extended_info {
    int protection;
    unsigned user_tag, pages_resident, unchecked_pages[3], ref_count;
    unsigned short shadow_depth;
    unsigned char external_pager, share_mode;
    unsigned pages_reusable;
};

struct darwin_vm_region_submap_info_64 {
    int protection, max_protection;
    unsigned inheritance;
    uint64_t offset;
    unsigned user_tag, pages_resident, unchecked_pages[3], ref_count;
    unsigned short shadow_depth;
    unsigned char external_pager, share_mode;
    int is_submap, behavior;
    uint32_t object_id;
    unsigned short user_wired_count;
    unsigned pages_reusable;
    uint64_t object_id_full;
};

struct darwin_vm_region_submap_short_info_64 {
    int protection, max_protection;
    unsigned inheritance;
    uint64_t offset;
    unsigned user_tag, ref_count;
    unsigned short shadow_depth;
    unsigned char external_pager, share_mode;
    int is_submap, behavior;
    uint32_t object_id;
    unsigned short user_wired_count;
};

#pragma pack(pop)
