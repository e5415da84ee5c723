// A loaded image, and the list of them all.
#pragma once

#include "loader/image_file.h"
#include "loader/support/memory.h"
#include "macho/exports.h"

enum { MAX_IMAGES = 16384 };

enum image_source {
    IMAGE_FILE,
    IMAGE_CACHED,
    IMAGE_BUILT_IN,
    IMAGE_LACKING, // stands for a library that macOS ships and we do not; it exports nothing
};

struct link {
    struct image *image; // null for a weak library that is missing
    unsigned kind;       // LINK_* bits
};

// The images whose run paths apply to a request, nearest first.
struct requester {
    const struct image *image;
    const struct requester *previous;
    unsigned link_kind; // of the link from `previous`
    bool is_root;       // `previous` only lends its run paths
};

typedef LIST(struct image *) image_list;

// What loader/export_index.c keeps for an image.
struct export_tables {
    const struct export_table *cached_table; // just those that cached programs import
    struct export_table *own_table;          // takes the place of the cached one
    bool complete;                           // `own_table` has them all
    bool being_bound;
    uint64_t lookups, expected_lookups; // while it has no table of its own
};

struct image {
    struct macho macho;
    enum image_source source;
    int built_in; // its number in the export index
    const struct cache *cache;
    const struct cache_image *cached;
    bool prebound; // the cache's pointers are right for this launch
    bool constants_writable;
    struct file_identity identity; // zeros if it has no file
    bool is_system;                // macOS ships it, so an import that it lacks is our gap

    struct export_tables exports;

    struct link *links; // by ordinal, less one; null until its dependents are loaded
    uint32_t link_count;
    bool reexports;
    struct requester requester; // while its dependents are being loaded
    image_list references;      // what its flat and weak binds reach

    bool hidden;       // RTLD_LOCAL
    bool listed;       // false while a delay-init library is set aside
    bool initialized;  // or under way
    bool started;      // its own initializers have been reached
    bool from_launch;  // so never unloaded
    bool permanent;    // never unloaded for another reason
    bool leave_mapped; // RTLD_NODELETE
    bool dying;
    bool interposes;
    size_t open_count;
    uint64_t sequence;          // rises in the order of loading
    uint64_t mark, lookup_mark; // for one walk over the graph, and for one lookup
    uint64_t last_referrer;     // the sequence of the image that last added it to `references`

    char path[]; // with symlinks resolved
};

// Every image, in the order of flat lookup: inserted libraries, the program, then the rest as
// loaded.
extern image_list images;

// Adds an image whose segments are in place to the end of the list.
struct image *image_add(const char *path, const struct macho *macho, enum image_source source,
                        struct file_identity identity);

// Maps a parsed file and adds it.
struct image *image_add_file(const struct image_file *file);

// Stops the image from being found by name, or by name or file; the latter also marks it as dying.
void image_forget_names(const struct image *image);
void image_retire(struct image *image);

// Takes the dying images, of which none comes before `first`, off the list, and unmaps and frees
// them.
void destroy_dying_images(size_t first);

// By real path or by install name.
struct image *image_named(const char *name);
struct image *image_of_file(struct file_identity identity);

// No link keeps the target of a flat or weak bind loaded, so a reference does.
[[nodiscard]] bool image_keep_alive(struct image *image, struct image *target);

// A value that no image's marks have had.
uint64_t new_mark();

static inline uintptr_t image_base(const struct image *image) {
    return (uintptr_t)image->macho.header;
}

static inline void store_pointer(const struct image *image, uint64_t place, uintptr_t value) {
    memcpy((void *)(image_base(image) + place), &value, sizeof value);
}

static inline bool image_is_mapped(const struct image *image) {
    return image->source == IMAGE_FILE || image->source == IMAGE_CACHED;
}

// Sets the failure for an image whose contents turn out to be unusable. Returns false.
bool fail_malformed(const struct image *image, const char *cause);

const char *image_leaf(const struct image *image);

// "<UUID>" as dyld prints it.
struct uuid_text {
    char text[40];
};
struct uuid_text image_uuid(const struct image *image);
