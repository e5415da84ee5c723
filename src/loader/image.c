#include "loader/image.h"

#include "loader/context.h"
#include "loader/export_index.h"
#include "loader/mapping.h"
#include "loader/scope.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/support/table.h"

#include <stdio.h>

image_list images;
static struct table images_by_name, images_by_file;

static const char *install_name(const struct image *image) {
    return macho_string(&image->macho, image->macho.install_name);
}

static uint64_t hash_file(struct file_identity identity) {
    return hash_bytes(&identity, offsetof(struct file_identity, size));
}

struct image *image_named(const char *name) {
    uint64_t hash = hash_string(name);
    struct image *found = nullptr;
    FOR_EACH_MATCH (entry, &images_by_name, hash) {
        struct image *image = entry->value;
        if ((!install_name(image) || strcmp(install_name(image), name) != 0) &&
            strcmp(image->path, name) != 0)
            continue;
        if (!found || image->sequence < found->sequence)
            found = image;
    }
    return found;
}

struct image *image_of_file(struct file_identity identity) {
    FOR_EACH_MATCH (entry, &images_by_file, hash_file(identity)) {
        struct image *image = entry->value;
        if (compare_files(image->identity, identity) == 0 &&
            image->identity.modified == identity.modified)
            return image;
    }
    return nullptr;
}

static bool index_image(struct image *image) {
    const char *name = install_name(image);
    return table_add(&images_by_name, hash_string(image->path), image) &&
           (!name || table_add(&images_by_name, hash_string(name), image)) &&
           (!image->identity.inode ||
            table_add(&images_by_file, hash_file(image->identity), image));
}

void image_forget_names(const struct image *image) {
    table_remove(&images_by_name, hash_string(image->path), image);
    if (install_name(image))
        table_remove(&images_by_name, hash_string(install_name(image)), image);
}

void image_retire(struct image *image) {
    image->dying = true;
    image_forget_names(image);
    table_remove(&images_by_file, hash_file(image->identity), image);
}

static void trace_new_image(const struct image *image) {
    TRACE(TRACE_LIBRARIES, "%s %s", image_uuid(image).text, image->path);
    if (context.launch_image_count)
        TRACE_PLAIN(TRACE_LIBRARIES_POST_LAUNCH, "dyld: loaded: %s %s", image_uuid(image).text,
                    image->path);
    TRACE(TRACE_LOADERS, "using %s %p for %s",
          image->source == IMAGE_CACHED ? "PrebuiltLoader" : "JustInTimeLoader", (void *)image,
          image->path);
    if (tracing(TRACE_SEGMENTS) && image_is_mapped(image))
        trace_segments(image);
}

struct image *image_add(const char *path, const struct macho *macho, enum image_source source,
                        struct file_identity identity) {
    if (images.count == MAX_IMAGES) {
        fail("more than %d images", MAX_IMAGES);
        return nullptr;
    }
    struct image *image = loader_allocate(sizeof *image + strlen(path) + 1);
    if (!image)
        return nullptr;
    image->macho = *macho;
    image->source = source;
    image->constants_writable = true;
    image->identity = identity;
    image->sequence = new_mark();
    strcpy(image->path, path);
    if (!index_image(image) || !LIST_PUSH(&images, image)) {
        image_retire(image);
        loader_free(image);
        return nullptr;
    }
    trace_new_image(image);
    return image;
}

struct image *image_add_file(const struct image_file *file) {
    struct macho macho = file->macho;
    if (!map_segments(file, &macho))
        return nullptr;
    struct image *image = image_add(file->real_path, &macho, IMAGE_FILE, file->identity);
    if (!image)
        unmap_segments(&macho);
    return image;
}

static void destroy(struct image *image) {
    if (image->source == IMAGE_FILE && !image->leave_mapped && !inspecting())
        context.services->forget_code(image->macho.header);
    if (!image_is_mapped(image))
        loader_free((void *)image->macho.header);
    else if (image->source == IMAGE_FILE && !image->leave_mapped)
        unmap_segments(&image->macho);
    drop_export_table(image);
    loader_free(image->links);
    loader_free(image->references.items);
    loader_free(image);
}

void destroy_dying_images(size_t first) {
    size_t kept = first, count = images.count;
    for (size_t i = first; i < count; i++) {
        struct image *image = images.items[i];
        if (image->dying) {
            scope_forget_from(i);
        } else { // a swap, so that the dying gather at the end
            images.items[i] = images.items[kept];
            images.items[kept++] = image;
        }
    }
    images.count = kept;
    while (count > kept)
        destroy(images.items[--count]);
}

bool image_keep_alive(struct image *image, struct image *target) {
    if (target == image || (target->from_launch && target->listed) ||
        target->last_referrer == image->sequence)
        return true;
    target->last_referrer = image->sequence;
    return LIST_PUSH(&image->references, target);
}

uint64_t new_mark() {
    static uint64_t last;
    return ++last;
}

bool fail_malformed(const struct image *image, const char *cause) {
    if (image != context.program)
        return fail("'%s' (%s)", image->path, cause);
    context.program_is_malformed = true;
    return fail("%s", cause);
}

const char *image_leaf(const struct image *image) { return path_leaf(image->path); }

struct uuid_text image_uuid(const struct image *image) {
    struct uuid_text result = {"<no uuid>"};
    if (!image || !image->macho.has_uuid)
        return result;
    char *end = result.text + 1;
    for (int i = 0; i < 16; i++)
        end += sprintf(end, "%s%02X", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "",
                       image->macho.uuid[i]);
    strcpy(end, ">");
    return result;
}
