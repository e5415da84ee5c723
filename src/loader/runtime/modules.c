// The deprecated NS* calls, on top of dlopen. A module is a handle, and a symbol is an address.
#include "loader/context.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/support/report.h"
#include "mydyld/dyld.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { OBJECT_FAILURE = 0, OBJECT_SUCCESS = 1 };
enum { LINK_BIND_NOW = 1, LINK_PRIVATE = 2, LINK_RETURN_ON_ERROR = 4 };
enum { UNLINK_KEEP_MAPPED = 1 };
enum { ADD_RETURN_ON_ERROR = 1, ADD_ONLY_IF_LOADED = 4 };
enum { LOOKUP_RETURN_ON_ERROR = 4 };

struct object_file {
    char *path;
    const void *memory; // in place of a path
    size_t size;
    void *module;
};

// A bundle in memory is loaded through an anonymous file. Returns its descriptor, or -1.
static int write_to_file(const struct object_file *object, char path[static 32]) {
    int fd = memfd_create("NSCreateObjectFileImageFromMemory", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, object->memory, object->size) != (ssize_t)object->size) {
        close(fd);
        return -1;
    }
    snprintf(path, 32, "/proc/self/fd/%d", fd);
    return fd;
}

static bool is_bundle(const char *path) {
    struct image_file file;
    struct macho_error error;
    if (image_file_open(&file, path))
        return false;
    bool bundle = image_file_identify(&file, &error) && image_file_parse(&file, &error) &&
                  file.macho.header->filetype == MH_BUNDLE;
    image_file_close(&file);
    return bundle;
}

static int create_object(struct object_file object, bool valid, struct object_file **result) {
    if (!valid || !(*result = loader_allocate(sizeof object))) {
        loader_free(object.path);
        return OBJECT_FAILURE;
    }
    **result = object;
    return OBJECT_SUCCESS;
}

int darwin_NSCreateObjectFileImageFromFile(const char *path, struct object_file **result) {
    struct object_file object = {loader_copy_string(path)};
    return create_object(object, object.path && access(path, F_OK) == 0, result);
}

int darwin_NSCreateObjectFileImageFromMemory(const void *memory, size_t size,
                                             struct object_file **result) {
    struct object_file object = {nullptr, memory, size};
    char path[32];
    int fd = write_to_file(&object, path);
    bool valid = fd >= 0 && is_bundle(path);
    if (fd >= 0)
        close(fd);
    return create_object(object, valid, result);
}

// Darwin also frees the memory. A caller cannot tell that we do not, and may have had it from
// anywhere.
int darwin_NSDestroyObjectFileImage(struct object_file *object) {
    if (!object)
        return 0;
    loader_free(object->path);
    loader_free(object);
    return 1;
}

static void *unless_fatal(void *result, bool may_fail, const char *api) {
    if (!result && !may_fail) {
        const char *reason = darwin_dlerror();
        halt("%s() failed: %s", api, reason ? reason : "out of memory");
    }
    return result;
}

// Descriptor numbers come round again, so a module's name must not stand for the next one.
static void forget_name(void *module) {
    lock_state();
    image_forget_names(image_of_handle(module));
    unlock_state();
}

void *darwin_NSLinkModule(struct object_file *object, [[maybe_unused]] const char *name,
                          uint32_t options) {
    char temporary[32];
    int fd = object->path ? -1 : write_to_file(object, temporary);
    int mode = (options & LINK_BIND_NOW ? DARWIN_RTLD_NOW : DARWIN_RTLD_LAZY) |
               (options & LINK_PRIVATE ? DARWIN_RTLD_LOCAL : 0);
    object->module = darwin_dlopen_from(object->path ? object->path : temporary, mode,
                                        __builtin_return_address(0));
    if (fd >= 0) {
        if (object->module)
            forget_name(object->module);
        close(fd);
    }
    return unless_fatal(object->module, options & LINK_RETURN_ON_ERROR, "NSLinkModule");
}

int darwin_NSUnLinkModule(void *module, uint32_t options) {
    lock_state();
    struct image *image = image_of_handle(module);
    if (image && options & UNLINK_KEEP_MAPPED)
        image->leave_mapped = true;
    unlock_state();
    return image && darwin_dlclose(module) == 0;
}

// A handle without RTLD_FIRST is the image's header.
const void *darwin_NSAddImage(const char *path, uint32_t options) {
    void *handle = darwin_dlopen_from(path, options & ADD_ONLY_IF_LOADED ? DARWIN_RTLD_NOLOAD : 0,
                                      __builtin_return_address(0));
    return unless_fatal(handle, options & (ADD_RETURN_ON_ERROR | ADD_ONLY_IF_LOADED), "NSAddImage");
}

int darwin_NSAddLibrary(const char *path) {
    return darwin_dlopen_from(path, 0, __builtin_return_address(0)) != nullptr;
}

void *darwin_NSLookupSymbolInModule(void *module, const char *symbol) {
    void *address = dlsym_from((void *)((uintptr_t)module | 1), symbol, nullptr);
    clear_error();
    return address;
}

void *darwin_NSLookupSymbolInImage(void *header, const char *symbol, uint32_t options) {
    void *address = darwin_NSLookupSymbolInModule(header, symbol);
    if (!address && !(options & LOOKUP_RETURN_ON_ERROR))
        halt("NSLookupSymbolInImage(%p, \"%s\"): symbol not found", header, symbol);
    return address;
}

int darwin_NSIsSymbolNameDefinedInImage(void *header, const char *symbol) {
    return darwin_NSLookupSymbolInModule(header, symbol) != nullptr;
}

void *darwin_NSLookupAndBindSymbol(const char *symbol) {
    void *address = dlsym_from(DARWIN_RTLD_DEFAULT, symbol, nullptr);
    clear_error();
    return address;
}

int darwin_NSIsSymbolNameDefined(const char *symbol) {
    return darwin_NSLookupAndBindSymbol(symbol) != nullptr;
}

void darwin__dyld_lookup_and_bind(const char *symbol, void **address, const void **module) {
    void *found = darwin_NSLookupAndBindSymbol(symbol);
    if (address)
        *address = found;
    if (module)
        *module = darwin_dyld_image_header_containing_address(found);
}

void *darwin_NSAddressOfSymbol(void *symbol) { return symbol; }

void darwin_NSLinkEditError(int *kind, int *number, const char **file, const char **message) {
    enum { LINK_EDIT_OTHER_ERROR = 7 };
    *kind = LINK_EDIT_OTHER_ERROR;
    *number = 0;
    *file = *message = nullptr;
}
