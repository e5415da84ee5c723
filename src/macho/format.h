// The 64-bit Mach-O file format. Both processors are little-endian, like the files.
#pragma once

#include <stdint.h>

constexpr uint32_t MH_MAGIC = 0xfeedface;
constexpr uint32_t MH_MAGIC_64 = 0xfeedfacf;
constexpr uint32_t FAT_MAGIC = 0xcafebabe; // fat headers alone are big-endian
constexpr uint32_t FAT_MAGIC_64 = 0xcafebabf;

enum {
    CPU_TYPE_I386 = 7,
    CPU_TYPE_ARM = 12,
    CPU_TYPE_POWERPC = 18,
    CPU_TYPE_X86_64 = 0x1000007,
    CPU_TYPE_ARM64 = 0x100000c,
    CPU_TYPE_POWERPC64 = 0x1000012,
    CPU_TYPE_ARM64_32 = 0x200000c,

    CPU_SUBTYPE_BITS = 0x00ffffff, // the rest are feature flags
    CPU_SUBTYPE_X86_64_ALL = 3,
    CPU_SUBTYPE_X86_64_H = 8,
    CPU_SUBTYPE_ARM64_ALL = 0,
    CPU_SUBTYPE_ARM64_V8 = 1,
    CPU_SUBTYPE_ARM64E = 2,
};

#define DYLD_PATH "/usr/lib/dyld" // the only dynamic linker that macOS accepts

struct mach_header {
    uint32_t magic, cputype, cpusubtype, filetype, ncmds, sizeofcmds, flags, reserved;
};

enum { MH_OBJECT = 1, MH_EXECUTE = 2, MH_DYLIB = 6, MH_DYLINKER = 7, MH_BUNDLE = 8 };

enum {
    MH_DYLDLINK = 0x4,
    MH_TWOLEVEL = 0x80,
    MH_FORCE_FLAT = 0x100,
    MH_WEAK_DEFINES = 0x8000,
    MH_BINDS_TO_WEAK = 0x10000,
    MH_PIE = 0x200000,
    MH_HAS_TLV_DESCRIPTORS = 0x800000,
};

struct load_command {
    uint32_t cmd, cmdsize;
};

// A loader must understand the command, or refuse the file.
constexpr uint32_t LC_REQ_DYLD = 0x80000000;
constexpr uint32_t LC_SYMTAB = 0x2;
constexpr uint32_t LC_UNIXTHREAD = 0x5;
constexpr uint32_t LC_DYSYMTAB = 0xb;
constexpr uint32_t LC_LOAD_DYLIB = 0xc;
constexpr uint32_t LC_ID_DYLIB = 0xd;
constexpr uint32_t LC_LOAD_DYLINKER = 0xe;
constexpr uint32_t LC_ID_DYLINKER = 0xf;
constexpr uint32_t LC_SUB_FRAMEWORK = 0x12;
constexpr uint32_t LC_SUB_UMBRELLA = 0x13;
constexpr uint32_t LC_SUB_CLIENT = 0x14;
constexpr uint32_t LC_SUB_LIBRARY = 0x15;
constexpr uint32_t LC_LOAD_WEAK_DYLIB = 0x18 | LC_REQ_DYLD;
constexpr uint32_t LC_SEGMENT_64 = 0x19;
constexpr uint32_t LC_ROUTINES_64 = 0x1a;
constexpr uint32_t LC_UUID = 0x1b;
constexpr uint32_t LC_RPATH = 0x1c | LC_REQ_DYLD;
constexpr uint32_t LC_CODE_SIGNATURE = 0x1d;
constexpr uint32_t LC_SEGMENT_SPLIT_INFO = 0x1e;
constexpr uint32_t LC_REEXPORT_DYLIB = 0x1f | LC_REQ_DYLD;
constexpr uint32_t LC_DYLD_INFO = 0x22;
constexpr uint32_t LC_DYLD_INFO_ONLY = 0x22 | LC_REQ_DYLD;
constexpr uint32_t LC_LOAD_UPWARD_DYLIB = 0x23 | LC_REQ_DYLD;
constexpr uint32_t LC_VERSION_MIN_MACOSX = 0x24;
constexpr uint32_t LC_VERSION_MIN_IPHONEOS = 0x25;
constexpr uint32_t LC_FUNCTION_STARTS = 0x26;
constexpr uint32_t LC_DYLD_ENVIRONMENT = 0x27;
constexpr uint32_t LC_MAIN = 0x28 | LC_REQ_DYLD;
constexpr uint32_t LC_DATA_IN_CODE = 0x29;
constexpr uint32_t LC_DYLIB_CODE_SIGN_DRS = 0x2b;
constexpr uint32_t LC_ENCRYPTION_INFO_64 = 0x2c;
constexpr uint32_t LC_VERSION_MIN_TVOS = 0x2f;
constexpr uint32_t LC_VERSION_MIN_WATCHOS = 0x30;
constexpr uint32_t LC_BUILD_VERSION = 0x32;
constexpr uint32_t LC_DYLD_EXPORTS_TRIE = 0x33 | LC_REQ_DYLD;
constexpr uint32_t LC_DYLD_CHAINED_FIXUPS = 0x34 | LC_REQ_DYLD;

enum { VM_PROT_READ = 1, VM_PROT_WRITE = 2, VM_PROT_EXECUTE = 4 };
enum { SG_PROTECTED_VERSION_1 = 0x8, SG_READ_ONLY = 0x10 };

struct segment_command {
    uint32_t cmd, cmdsize;
    char segname[16];
    uint64_t vmaddr, vmsize, fileoff, filesize;
    uint32_t maxprot, initprot, nsects, flags;
};

struct section {
    char sectname[16], segname[16];
    uint64_t addr, size;
    uint32_t offset, align, reloff, nreloc, flags, reserved1, reserved2, reserved3;
};

enum {
    SECTION_TYPE = 0xff,
    S_ZEROFILL = 0x1,
    S_NON_LAZY_SYMBOL_POINTERS = 0x6,
    S_LAZY_SYMBOL_POINTERS = 0x7,
    S_MOD_INIT_FUNC_POINTERS = 0x9,
    S_MOD_TERM_FUNC_POINTERS = 0xa,
    S_GB_ZEROFILL = 0xc,
    S_INTERPOSING = 0xd,
    S_DTRACE_DOF = 0xf,
    S_THREAD_LOCAL_REGULAR = 0x11,
    S_THREAD_LOCAL_ZEROFILL = 0x12,
    S_THREAD_LOCAL_VARIABLES = 0x13,
    S_THREAD_LOCAL_VARIABLE_POINTERS = 0x14,
    S_INIT_FUNC_OFFSETS = 0x16,
};

constexpr uint32_t S_ATTR_PURE_INSTRUCTIONS = 0x80000000;
constexpr uint32_t S_ATTR_SOME_INSTRUCTIONS = 0x400;

// Every command that holds a string starts like this.
struct string_command {
    uint32_t cmd, cmdsize, offset;
};

struct dylib_command {
    uint32_t cmd, cmdsize, name_offset, timestamp, current_version, compatibility_version;
};

// With this marker as its timestamp, a dylib_command is followed by flags that replace `cmd`.
enum { DYLIB_USE_MARKER = 0x1a741800 };
enum { LINK_WEAK = 1, LINK_REEXPORT = 2, LINK_UPWARD = 4, LINK_DELAY_INIT = 8 };

struct symtab_command {
    uint32_t cmd, cmdsize, symoff, nsyms, stroff, strsize;
};

struct dysymtab_command {
    uint32_t cmd, cmdsize, ilocalsym, nlocalsym, iextdefsym, nextdefsym, iundefsym, nundefsym;
    uint32_t tocoff, ntoc, modtaboff, nmodtab, extrefsymoff, nextrefsyms;
    uint32_t indirectsymoff, nindirectsyms, extreloff, nextrel, locreloff, nlocrel;
};

struct file_range {
    uint32_t offset, size;
};

struct dyld_info_command {
    uint32_t cmd, cmdsize;
    struct file_range rebase, bind, weak_bind, lazy_bind, exports;
};

struct linkedit_data_command {
    uint32_t cmd, cmdsize;
    struct file_range data;
};

struct uuid_command {
    uint32_t cmd, cmdsize;
    uint8_t uuid[16];
};

struct version_min_command {
    uint32_t cmd, cmdsize, version, sdk;
};

struct build_version_command {
    uint32_t cmd, cmdsize, platform, minos, sdk, ntools;
};

enum {
    PLATFORM_MACOS = 1,
    PLATFORM_IOS = 2,
    PLATFORM_TVOS = 3,
    PLATFORM_WATCHOS = 4,
    PLATFORM_MACCATALYST = 6,
    PLATFORM_IOSSIMULATOR = 7,
    PLATFORM_TVOSSIMULATOR = 8,
    PLATFORM_WATCHOSSIMULATOR = 9,
    PLATFORM_VISIONOS = 11,
    PLATFORM_VISIONOSSIMULATOR = 12,
};

#define MACHO_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

struct entry_point_command {
    uint32_t cmd, cmdsize;
    uint64_t entryoff, stacksize;
};

struct thread_command {
    uint32_t cmd, cmdsize, flavor, count;
    uint64_t registers[];
};

struct routines_command {
    uint32_t cmd, cmdsize;
    uint64_t init_address, reserved[7];
};

struct encryption_info_command {
    uint32_t cmd, cmdsize, cryptoff, cryptsize, cryptid, pad;
};

struct data_in_code_entry {
    uint32_t offset; // from the header
    uint16_t length, kind;
};

struct nlist {
    uint32_t n_strx;
    uint8_t n_type, n_sect;
    uint16_t n_desc;
    uint64_t n_value;
};

enum { N_STAB = 0xe0, N_TYPE = 0x0e, N_EXT = 0x01, N_UNDF = 0x0, N_ABS = 0x2, N_SECT = 0xe };
enum { N_WEAK_REF = 0x40, N_WEAK_DEF = 0x80 };
