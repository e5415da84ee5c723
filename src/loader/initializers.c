#include "loader/initializers.h"

#include "loader/support/report.h"
#include "macho/commands.h"

static void visit_entries(const struct image *image, unsigned type, function_visitor *visit) {
    bool offsets = type == S_INIT_FUNC_OFFSETS;
    FOR_EACH_SECTION_OF_TYPE (section, &image->macho, type) {
        struct reader reader =
            reader_at((struct bytes){macho_at(&image->macho, section->addr), section->size}, 0);
        while (reader.at < reader.end)
            visit(image, offsets ? image_base(image) + read_integer(&reader, 4)
                                 : read_integer(&reader, 8));
    }
}

void visit_initializers(const struct image *image, function_visitor *visit) {
    if (image->macho.init_routine)
        visit(image, (uintptr_t)macho_at(&image->macho, image->macho.init_routine));
    visit_entries(image, S_MOD_INIT_FUNC_POINTERS, visit);
    visit_entries(image, S_INIT_FUNC_OFFSETS, visit);
}

void visit_terminators(const struct image *image, function_visitor *visit) {
    visit_entries(image, S_MOD_TERM_FUNC_POINTERS, visit);
}

// Each function outside its own image costs a search of all the others.
enum { MAX_FOREIGN_FUNCTIONS = 4096 };

static bool all_in_code;
static size_t foreign_count;

// With weak definitions, the pointer may have been bound to another image's copy.
static bool is_code(const struct image *image, uintptr_t function) {
    const struct segment_command *segment =
        macho_segment_containing(&image->macho, function - macho_slide(&image->macho));
    return segment && segment->initprot & VM_PROT_EXECUTE;
}

static void check_function(const struct image *image, uintptr_t function) {
    if (!all_in_code || is_code(image, function) || ++foreign_count > MAX_FOREIGN_FUNCTIONS)
        return;
    bool valid = false;
    for (size_t i = 0; !valid && i < images.count; i++)
        valid = is_code(images.items[i], function);
    all_in_code = valid;
}

bool check_initializers(const struct image *image) {
    all_in_code = true;
    foreign_count = 0;
    visit_initializers(image, check_function);
    visit_terminators(image, check_function);
    if (foreign_count > MAX_FOREIGN_FUNCTIONS)
        return fail("'%s' (more than %d initializers and terminators lie in other images)",
                    image->path, MAX_FOREIGN_FUNCTIONS);
    return all_in_code ||
           fail_malformed(image,
                          "malformed mach-o file: an initializer or terminator does not point "
                          "within an executable segment");
}
