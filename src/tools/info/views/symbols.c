// What an image takes from others, and what it offers them.
#include "loader/image_exports.h"
#include "tools/info/document.h"
#include "tools/info/views/views.h"

static void show_import(const struct binding *binding) {
    const struct image *definer =
        binding->resolution == RESOLVED ? binding->definition.image : nullptr;
    const char *library = ordinal_name(context.program, binding->import.ordinal);
    begin_row();
    put_text("name", binding->import.name);
    put_after("library", "from ", library);
    if (definer && strcmp(definer->path, library) != 0)
        put_after("defined_in", "=> ", definer->path);
    else
        put_for_scripts("defined_in", definer ? definer->path : nullptr);
    put_flag("weak", binding->import.flags & IMPORT_WEAK);
    put_flag("lazy", binding->import.flags & IMPORT_LAZY);
    put_flag("not_in_mydyld", !definer && binding->definition.image);
    put_flag("missing",
             !definer && !binding->definition.image && binding->resolution != UNRESOLVED_OVERRIDE);
    end_group();
}

bool show_imports() {
    struct contents contents;
    bool read = read_imports(context.program, &contents);
    if (read) {
        merge_imports(&contents);
        begin_list("imports");
        for (size_t i = 0; i < contents.imports.count; i++)
            show_import(&contents.imports.items[i]);
        end_group();
    }
    free_contents(&contents);
    return read;
}

static bool show_export(void *, const char *name, [[maybe_unused]] size_t length,
                        const struct macho_export *entry) {
    const struct image *image = context.program;
    bool is_built_in = image->source == IMAGE_BUILT_IN;
    if (is_built_in && strcmp(name, "initializer") == 0)
        return true;
    begin_row();
    if (!is_built_in && !(entry->flags & EXPORT_REEXPORT))
        put_address("offset", entry->value);
    put_text("name", name);
    if (entry->flags & EXPORT_REEXPORT) {
        bool in_range = entry->value - 1 < image->macho.library_count;
        put_after("reexported_from", "from ",
                  in_range ? ordinal_name(image, (int)entry->value) : "unknown");
        put_after("reexported_name", "as ", entry->other_name[0] ? entry->other_name : nullptr);
    }
    put_flag("weak", entry->flags & EXPORT_WEAK_DEFINITION);
    put_flag("thread_local", (entry->flags & EXPORT_KIND) == EXPORT_THREAD_LOCAL);
    put_flag("absolute", (entry->flags & EXPORT_KIND) == EXPORT_ABSOLUTE && !is_built_in);
    put_flag("resolver", entry->resolver);
    end_group();
    return true;
}

bool show_exports() {
    begin_list("exports");
    if (!image_visit_exports(context.program, show_export, nullptr))
        return false;
    end_group();
    return true;
}
