#include "loader/image_exports.h"

#include "loader/built_in.h"
#include "loader/support/report.h"
#include "macho/name_hash.h"

bool image_find_export(const struct image *image, const char *name, size_t length,
                       struct macho_export *found) {
    return image->source == IMAGE_BUILT_IN ? find_built_in_export(image, name, found)
                                           : macho_find_export(&image->macho, name, length, found);
}

bool image_visit_exports(const struct image *image, macho_export_visitor *visit,
                         void *visitor_context) {
    if (image->source == IMAGE_BUILT_IN)
        return visit_built_in_exports(image, visit, visitor_context);
    static char *scratch;
    if (!scratch && !(scratch = loader_allocate(MACHO_MAX_EXPORT_NAME)))
        return false;
    struct macho_error error;
    return macho_visit_exports(&image->macho, scratch, visit, visitor_context, &error) ||
           (error.text[0] && fail("%s", error.text));
}

struct hashing {
    hashed_export_visitor *visit;
    void *context;
};

static bool hash_export(void *hashing_pointer, const char *name, size_t length,
                        const struct macho_export *entry) {
    const struct hashing *hashing = hashing_pointer;
    struct hashed_export export = hashed_export_of(hash_name(name, length), entry);
    return hashing->visit(hashing->context, &export, 1);
}

bool image_visit_export_hashes(const struct image *image, hashed_export_visitor *visit,
                               void *visitor_context) {
    if (!image->macho.has_export_trie)
        return image_visit_exports(image, hash_export, &(struct hashing){visit, visitor_context});
    struct bytes trie = macho_table(&image->macho, MACHO_EXPORTS);
    prefetch_bytes(trie);
    return trie_visit_hashes(trie, visit, visitor_context);
}
