// The part of dyld's interface that our own libSystem and Objective-C runtime call.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct darwin_dl_info {
    const char *dli_fname;
    const void *dli_fbase;
    const char *dli_sname;
    void *dli_saddr;
};

struct darwin_dyld_unwind_sections {
    const void *mh;
    const void *dwarf_section;
    uintptr_t dwarf_section_length;
    const void *compact_unwind_section;
    uintptr_t compact_unwind_section_length;
};

// These take no lock, so a signal handler may call them.
int darwin_dladdr(const void *address, struct darwin_dl_info *info);
int darwin__dyld_find_unwind_sections(const void *address, struct darwin_dyld_unwind_sections *out);
const void *darwin_dyld_image_header_containing_address(const void *address);
const char *darwin_dyld_image_path_containing_address(const void *address);

void *darwin_dlopen(const char *path, int mode);
void *darwin_dlsym(void *handle, const char *name);
const void *darwin__dyld_get_dlopen_image_header(void *handle);

uint32_t darwin__dyld_image_count();
const void *darwin__dyld_get_image_header(uint32_t index);
const char *darwin__dyld_get_image_name(uint32_t index);
intptr_t darwin__dyld_get_image_slide(const void *header);
int darwin__dyld_get_image_uuid(const void *header, uint8_t uuid[16]);
uint32_t darwin_dyld_get_program_sdk_version();

typedef void dyld_image_callback(const void *header, intptr_t slide);
void darwin__dyld_register_func_for_add_image(dyld_image_callback *callback);
void darwin__dyld_register_func_for_remove_image(dyld_image_callback *callback);

typedef void dyld_load_callback(const void *header, const char *path, bool unloadable);
void darwin__dyld_register_for_image_loads(dyld_load_callback *callback);

uint8_t *darwin_getsectiondata(const void *header, const char *segment, const char *section,
                               unsigned long *size);

// Read-only data of the images is writable for the length of `mapped`.
typedef void dyld_objc_mapped(unsigned count, const char *const *paths, const void *const *headers);
typedef void dyld_objc_image_event(const char *path, const void *header);
void darwin__dyld_objc_notify_register(dyld_objc_mapped *mapped, dyld_objc_image_event *init,
                                       dyld_objc_image_event *unmapped);
