#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>

struct info {
    const void *header;
    const char *path;
    const void *token;
    uint32_t flags;
};

struct section_info {
    int *start;
    size_t size;
};

void _dyld_objc_notify_register(void *mapped, void *init, void *unmapped);
void _dyld_objc_register_callbacks(const void *callbacks);
struct section_info _dyld_lookup_section_info(const void *header, const void *token, int kind);

static void say(const char *event, const char *path) {
    printf("%s:%s\n", event, strrchr(path, '/') + 1);
}
static void init(const char *path) { say("init", path); }
static void unmapped(const char *path) { say("unmapped", path); }

static void mapped(unsigned count, const char **paths) {
    while (count--)
        say("mapped", *paths++);
}

static void modern_mapped(unsigned count, const struct info *infos,
                          void (^make_writable)(uint32_t)) {
    enum { IMAGE_INFO = 6 };
    CHECK_EQUAL(count, 1);
    make_writable(0);
    CHECK_EQUAL(_dyld_lookup_section_info(infos->header, infos->token, IMAGE_INFO).start[1], 64);
    say("mapped", infos->path);
}

static int armed;

static void added(const struct mach_header *header, intptr_t slide) {
    if (armed)
        puts("added");
}

int main(int argc, char **argv) {
    _dyld_register_func_for_add_image(added);
    armed = 1;
    if (argc > 1) // Its init is only for images with +load methods.
        _dyld_objc_register_callbacks(
            (void *[]){(void *)4, modern_mapped, abort, unmapped, nullptr});
    else
        _dyld_objc_notify_register(mapped, init, unmapped);
    return dlclose(dlopen("./marked-bundle", 0));
}
