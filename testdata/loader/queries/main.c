#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>

extern const struct mach_header _mh_execute_header;
static const void *const self = &_mh_execute_header;
__attribute__((used, section("__DATA,__mine"))) static char mine[6] = "hello";
const char *which();

struct version {
    uint32_t platform, version;
};

struct tuple {
    void *replacement, *original;
};

uint8_t *getsectiondata(const void *, const char *, const char *, unsigned long *);
uint8_t *getsegmentdata(const void *, const char *, unsigned long *);
char *getsectdata(const char *, const char *, unsigned long *);
intptr_t _dyld_get_image_slide(const void *);
bool _dyld_get_image_uuid(const void *, unsigned char *);
bool _dyld_find_unwind_sections(const void *, const void *[5]);
bool _dyld_is_memory_immutable(const void *, size_t);
const void *dyld_image_header_containing_address(const void *), *_dyld_get_prog_image_header();
const void *_dyld_get_dlopen_image_header(void *);
const char *dyld_image_path_containing_address(const void *);
const char *_dyld_shared_cache_real_path(const char *);
void _dyld_images_for_addresses(unsigned, const void **, void *);
void _dyld_register_for_image_loads(void (*)(const void *, const char *, bool));
void _dyld_register_for_bulk_image_loads(void (*)(unsigned, const void **, const char **));
uint32_t dyld_get_program_sdk_version(), dyld_get_program_min_os_version();
uint32_t dyld_get_sdk_version(const void *), dyld_get_active_platform();
bool dyld_program_sdk_at_least(struct version), dyld_program_minos_at_least(struct version);
void dyld_get_image_versions(const void *, void (^)(uint32_t, uint32_t, uint32_t));
bool dyld_process_is_restricted(), dyld_has_inserted_or_interposing_libraries();
void dyld_dynamic_interpose(const void *, const struct tuple *, size_t);

static void check_images() {
    unsigned long size;
    CHECK(getsectiondata(self, "__DATA", "__mine", &size) == (uint8_t *)mine && size == 6);
    CHECK(!getsectiondata(self, "__TEXT", "__mine", &size) && size == 0);
    CHECK(getsegmentdata(self, "__TEXT", &size) == self);
    CHECK(getsectdata("__DATA", "__mine", &size) + _dyld_get_image_vmaddr_slide(0) == mine);
    CHECK_EQUAL(_dyld_get_image_slide(self), _dyld_get_image_vmaddr_slide(0));
    CHECK(_dyld_get_prog_image_header() == self &&
          dyld_image_header_containing_address(mine) == self);
    CHECK(strstr(dyld_image_path_containing_address(which), "/libquery.A.dylib"));
    CHECK_EQUAL(_dyld_get_image_vmaddr_slide(1), dyld_image_header_containing_address(which));
    CHECK(_dyld_get_dlopen_image_header(dlopen("./libquery.A.dylib", 0)) ==
          _dyld_get_image_header(1));
    CHECK(_dyld_is_memory_immutable("text", 4) && !_dyld_is_memory_immutable(mine, 1));

    const void *unwind[5], *address = mine;
    CHECK(_dyld_find_unwind_sections(check_images, unwind) && unwind[0] == self && unwind[3]);
    struct {
        unsigned char uuid[16];
        uint64_t offset;
        const void *header;
    } found;
    unsigned char uuid[16];
    _dyld_images_for_addresses(1, &address, &found);
    CHECK(_dyld_get_image_uuid(self, uuid) && memcmp(uuid, found.uuid, 16) == 0);
    CHECK((const char *)found.header + found.offset == mine);
}

static void check_versions() {
    CHECK_EQUAL(dyld_get_program_sdk_version(), 0xe0200);
    CHECK_EQUAL(dyld_get_sdk_version(self), 0xe0200);
    CHECK_EQUAL(dyld_get_program_min_os_version(), 0xd0100);
    CHECK_EQUAL(dyld_get_active_platform(), PLATFORM_MACOS);
    CHECK(dyld_program_sdk_at_least((struct version){PLATFORM_MACOS, 0xe0000}));
    CHECK(!dyld_program_minos_at_least((struct version){PLATFORM_MACOS, 0xe0000}));
    CHECK(!dyld_program_sdk_at_least((struct version){PLATFORM_IOS, 0x10000}));
    CHECK(dyld_program_sdk_at_least((struct version){0xffffffff, 0x07e70901}));
    CHECK(!dyld_program_sdk_at_least((struct version){0xffffffff, 0x07e80901}));
    __block uint32_t minimum = 0;
    dyld_get_image_versions(self, ^(uint32_t platform, uint32_t sdk, uint32_t min) {
        minimum = min;
    });
    CHECK_EQUAL(minimum, 0xd0100);
    CHECK_EQUAL(NSVersionOfLinkTimeLibrary("query"), 0x30201);
    CHECK_EQUAL(NSVersionOfRunTimeLibrary("query"), 0x40000);
    CHECK_EQUAL(NSVersionOfRunTimeLibrary("quer"), -1);

    CHECK(!dyld_process_is_restricted() && !dyld_has_inserted_or_interposing_libraries());
    CHECK(_dyld_shared_cache_contains_path("/usr/lib/libc++.1.dylib"));
    CHECK(!_dyld_shared_cache_contains_path(_dyld_get_image_name(1)));
    CHECK_STRING(_dyld_shared_cache_real_path("/usr/lib/libm.dylib"), "/usr/lib/libSystem.B.dylib");
}

static unsigned unloadable_count, bulk_count;
static void on_load(const void *header, const char *path, bool unloadable) {
    unloadable_count += unloadable;
}
static void on_bulk(unsigned count, const void **headers, const char **paths) {
    bulk_count += count;
}

static const char *call_plug(NSModule module) {
    return ((const char *(*)())NSAddressOfSymbol(NSLookupSymbolInModule(module, "_plug")))();
}

static NSModule link_from_memory(const char *path) {
    enum { ROOM = 1 << 17 };
    char *bytes = malloc(ROOM);
    NSObjectFileImage image;
    size_t size = fread(bytes, 1, ROOM, fopen(path, "r"));
    if (NSCreateObjectFileImageFromMemory(bytes, size, &image) != NSObjectFileImageSuccess)
        return nullptr;
    NSModule module = NSLinkModule(image, path, NSLINKMODULE_OPTION_PRIVATE);
    CHECK(NSDestroyObjectFileImage(image));
    return module;
}

static void check_modules() {
    _dyld_register_for_image_loads(on_load);
    _dyld_register_for_bulk_image_loads(on_bulk);
    NSObjectFileImage image;
    CHECK_EQUAL(NSCreateObjectFileImageFromFile("./plug", &image), NSObjectFileImageSuccess);
    NSModule module = NSLinkModule(image, "plug", NSLINKMODULE_OPTION_NONE);
    CHECK(unloadable_count == 1 && bulk_count == _dyld_image_count());
    CHECK_STRING(call_plug(module), "plug");
    CHECK(NSModuleForSymbol(NSLookupAndBindSymbol("_plug")) == module);
    CHECK(strstr(NSNameOfModule(module), "/plug"));
    CHECK(NSUnLinkModule(module, 0) && !NSIsSymbolNameDefined("_plug"));

    NSModule first = link_from_memory("plug"), second = link_from_memory("plug2");
    CHECK_STRING(call_plug(first), "plug");
    CHECK_STRING(call_plug(second), "two");
    CHECK(!NSIsSymbolNameDefined("_plug") && !link_from_memory("libquery.A.dylib"));

    const struct mach_header *library = NSAddImage("./libquery.A.dylib", 0);
    CHECK(NSAddressOfSymbol(NSLookupSymbolInImage(library, "_which", 0)) == which);
    CHECK(!NSAddImage("./nothing", NSADDIMAGE_OPTION_RETURN_ON_ERROR));
}

static const char *replacement() { return "replaced"; }

int main() {
    check_images();
    check_versions();
    check_modules();
    dyld_dynamic_interpose(self, &(struct tuple){replacement, which}, 1);
    CHECK_STRING(which(), "replaced");
    puts("ok");
    return 0;
}
