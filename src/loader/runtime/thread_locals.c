#include "loader/runtime/thread_locals.h"

#include "arch/arch.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/unload.h"
#include "loader/support/report.h"
#include "macho/commands.h"
#include "macho/fixups.h"
#include "mydyld/loader.h"

#include <errno.h>

struct template {
    const struct image *image;
    uint64_t start, end, alignment;
};

struct destructor {
    struct destructor *older;
    void (*function)(void *);
    void *object;
};

static struct template templates[MAX_IMAGES_WITH_THREAD_LOCALS];
static size_t template_count;

static thread_local uint8_t *blocks[MAX_IMAGES_WITH_THREAD_LOCALS];
static thread_local struct destructor *newest_destructor;

// The same in every thread.
static intptr_t offset_of_slot(size_t slot) {
    return (intptr_t)&blocks[slot] - (intptr_t)__builtin_thread_pointer();
}

// Variables keep their alignment if the block is as far from an aligned address as the template is.
static size_t padding_of(const struct template *template) {
    return template->start & (template->alignment - 1);
}

static void *allocate_block(const struct thread_local_descriptor *descriptor) {
    size_t slot = (size_t)(descriptor->slot - offset_of_slot(0)) / sizeof *blocks;
    const struct template *template = &templates[slot];
    const struct macho *macho = &template->image->macho;
    size_t size = template->end - template->start;
    int saved_errno = errno;
    uint8_t *block = loader_allocate_aligned(template->alignment, padding_of(template) + size + 1);
    if (!block)
        halt("out of memory for the thread-local variables of %s", template->image->path);
    errno = saved_errno;
    block = memset(block + padding_of(template), 0, size);
    FOR_EACH_SECTION_OF_TYPE (section, macho, S_THREAD_LOCAL_REGULAR)
        memcpy(block + (section->addr - template->start), macho_at(macho, section->addr),
               section->size);
    return blocks[slot] = block;
}

static void extend_template(struct template *template, unsigned type) {
    FOR_EACH_SECTION_OF_TYPE (section, &template->image->macho, type) {
        if (!template->end || section->addr < template->start)
            template->start = section->addr;
        if (section->addr + section->size > template->end)
            template->end = section->addr + section->size;
        if (UINT64_C(1) << section->align > template->alignment)
            template->alignment = UINT64_C(1) << section->align;
    }
}

bool has_thread_locals(const struct image *image) {
    return macho_has_section_type(&image->macho, S_THREAD_LOCAL_VARIABLES);
}

bool set_up_thread_locals(const struct image *image) {
    if (!has_thread_locals(image))
        return true;
    if (template_count == MAX_IMAGES_WITH_THREAD_LOCALS)
        return fail("'%s' (more than %d images have thread-local variables)", image->path,
                    MAX_IMAGES_WITH_THREAD_LOCALS);
    struct template template = {image, .alignment = 16};
    extend_template(&template, S_THREAD_LOCAL_REGULAR);
    extend_template(&template, S_THREAD_LOCAL_ZEROFILL);

    void (*accessor)() = arch_thread_local_accessor(allocate_block);
    FOR_EACH_SECTION_OF_TYPE (section, &image->macho, S_THREAD_LOCAL_VARIABLES) {
        if (section->size && !macho_stays_writable(&image->macho, section->addr, section->size))
            return fail_malformed(image, "malformed thread-local: it is not in writable data");
        struct thread_local_descriptor *descriptors = macho_at(&image->macho, section->addr);
        for (size_t i = 0; i < section->size / sizeof *descriptors; i++) {
            if (descriptors[i].offset > template.end - template.start)
                return fail_malformed(image,
                                      "malformed thread-local: its offset is beyond the data");
            descriptors[i].accessor = accessor;
            descriptors[i].slot = offset_of_slot(template_count);
        }
    }
    templates[template_count++] = template;
    return true;
}

void forget_thread_locals_of_dying_images() {
    while (template_count && templates[template_count - 1].image->dying)
        template_count--;
}

void darwin__tlv_atexit(void (*function)(void *), void *object) {
    struct destructor *destructor = loader_allocate(sizeof *destructor);
    if (!destructor)
        halt("_tlv_atexit: out of memory");
    *destructor = (struct destructor){newest_destructor, function, object};
    newest_destructor = destructor;
    keep_loaded((void *)function);
}

int darwin___cxa_thread_atexit(void (*function)(void *), void *object) {
    darwin__tlv_atexit(function, object);
    return 0;
}

void loader_run_thread_local_destructors() {
    while (newest_destructor) {
        struct destructor destructor = *newest_destructor;
        loader_free(newest_destructor);
        newest_destructor = destructor.older;
        destructor.function(destructor.object);
    }
}

void loader_free_thread_locals() {
    loader_run_thread_local_destructors(); // a key's destructor may have registered more
    for (size_t slot = 0; slot < template_count; slot++) {
        if (blocks[slot])
            loader_free(blocks[slot] - padding_of(&templates[slot]));
        blocks[slot] = nullptr;
    }
    free_thread_error();
}

[[noreturn]] void darwin__tlv_bootstrap() {
    halt("_tlv_bootstrap called: thread locals not set up");
}
