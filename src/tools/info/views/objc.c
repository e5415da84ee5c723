// Classes and categories, with their methods.
#include "tools/info/objc.h"
#include "tools/info/document.h"
#include "tools/info/views/views.h"

struct listing {
    struct contents contents;
    uint64_t methods_left;
};

static bool show_methods(struct listing *listing, uint64_t list, const char *kind) {
    struct objc_method method;
    for (uint32_t i = 0; read_objc_method(&listing->contents, list, i, &method); i++) {
        if (!listing->methods_left--)
            return fail("malformed mach-o file: it lists more methods than it has room for");
        begin_row();
        put_address("address", method.function);
        put_text("kind", kind);
        put_text("name", method.name);
        end_group();
    }
    return true;
}

static bool show_definitions(struct listing *listing, const char *key, objc_definition_list list) {
    begin_list(key);
    for (size_t i = 0; i < list.count; i++) {
        const struct objc_definition *definition = &list.items[i];
        begin_row();
        if (definition->category_name) {
            put_text("name", definition->category_name);
            put_after("class", "on ", definition->class_name);
        } else {
            put_text("name", definition->class_name);
            put_after("superclass", ": ", definition->superclass_name);
        }
        begin_list("methods");
        if (!show_methods(listing, definition->class_methods, "+") ||
            !show_methods(listing, definition->instance_methods, "-"))
            return false;
        end_group();
        end_group();
    }
    end_group();
    return true;
}

bool show_objc() {
    struct listing listing = {.methods_left = file_bytes(context.program) / 8};
    objc_definition_list classes = {}, categories = {};
    bool shown = read_contents(context.program, &listing.contents);
    if (shown) {
        read_objc_classes(&listing.contents, "__objc_classlist", &classes);
        read_objc_categories(&listing.contents, "__objc_catlist", &categories);
        shown = show_definitions(&listing, "objc_classes", classes) &&
                show_definitions(&listing, "objc_categories", categories);
    }
    loader_free(classes.items);
    loader_free(categories.items);
    free_contents(&listing.contents);
    return shown;
}
