// All that runs before main, in the order in which it will.
#include "tools/info/initializers.h"

#include "loader/graph.h"
#include "loader/support/table.h"
#include "loader/walk.h"
#include "macho/commands.h"
#include "macho/symbols.h"
#include "tools/info/document.h"
#include "tools/info/objc.h"
#include "tools/info/views/views.h"

static void *find_by_address(const struct table *table, uint64_t address) {
    const struct table_entry *entry = table_find(table, hash_number(address), nullptr);
    return entry ? entry->value : nullptr;
}

// The first to have an address keeps it.
static void add_by_address(struct table *table, uint64_t address, const void *value) {
    must(find_by_address(table, address) || table_add(table, hash_number(address), (void *)value));
}

static void show_call(const struct image *image, uint64_t function, const char *name) {
    begin_row();
    if (segment_at(image, function))
        put_address("address", function);
    put_text("name", name);
    put_after("image", "in ", image->path);
    end_group();
}

static void show_functions(const struct image *image, address_list functions) {
    struct table wanted = {}, symbols = {};
    for (size_t i = 0; i < functions.count; i++)
        add_by_address(&wanted, functions.items[i], &functions.items[i]);
    const struct nlist *all = macho_symbols(&image->macho);
    for (size_t i = 0; functions.count && i < macho_symbol_count(&image->macho); i++)
        if ((all[i].n_type & (N_STAB | N_TYPE)) == N_SECT &&
            find_by_address(&wanted, all[i].n_value))
            add_by_address(&symbols, all[i].n_value, &all[i]);

    struct bytes strings = macho_table(&image->macho, MACHO_STRINGS);
    for (size_t i = 0; i < functions.count; i++) {
        const struct nlist *symbol = find_by_address(&symbols, functions.items[i]);
        show_call(image, functions.items[i], symbol ? name_in(strings, symbol->n_strx) : nullptr);
    }
    table_clear(&wanted);
    table_clear(&symbols);
}

struct load_search {
    const struct contents *contents;
    uint64_t methods_left; // definitions may share one long list
};

static void show_load_method(struct load_search *search, const struct objc_definition *owner) {
    struct objc_method method;
    for (uint32_t i = 0; search->methods_left &&
                         read_objc_method(search->contents, owner->class_methods, i, &method);
         i++, search->methods_left--) {
        if (!method.name || strcmp(method.name, "load") != 0)
            continue;
        char name[1024];
        snprintf(name, sizeof name,
                 owner->category_name ? "+[%.400s(%.400s) load]" : "+[%.400s load]",
                 owner->class_name ? owner->class_name : "?", owner->category_name);
        show_call(search->contents->image, method.function, name);
        return;
    }
}

// Each class in __objc_nlclslist has its turn after any superclass that has not had one.
static void show_class_loads(struct load_search *search) {
    objc_definition_list classes = {}, eager = {}, lineage = {};
    struct table waiting = {};
    read_objc_classes(search->contents, "__objc_classlist", &classes);
    read_objc_classes(search->contents, "__objc_nlclslist", &eager);
    for (size_t i = 0; i < classes.count; i++)
        add_by_address(&waiting, classes.items[i].address, &classes.items[i]);
    for (size_t i = 0; i < eager.count; i++) {
        const struct objc_definition *class = find_by_address(&waiting, eager.items[i].address);
        for (; class; class = find_by_address(&waiting, class->superclass)) {
            table_remove(&waiting, hash_number(class->address), class);
            APPEND(&lineage, *class);
        }
        while (lineage.count)
            show_load_method(search, &lineage.items[--lineage.count]);
    }
    table_clear(&waiting);
    loader_free(classes.items);
    loader_free(eager.items);
    loader_free(lineage.items);
}

static void show_load_methods(const struct contents *contents) {
    struct load_search search = {contents, file_bytes(contents->image) / 8};
    objc_definition_list categories = {};
    show_class_loads(&search);
    read_objc_categories(contents, "__objc_nlcatlist", &categories);
    for (size_t i = 0; i < categories.count; i++)
        show_load_method(&search, &categories.items[i]);
    loader_free(categories.items);
}

static bool show_image(struct image *image) {
    if (!has_initializers(image) &&
        !macho_section_named(image->macho.header, "__DATA*", "__objc_imageinfo"))
        return true;
    struct contents contents;
    address_list functions = {};
    bool read = read_contents(image, &contents) && read_initializers(&contents, &functions);
    if (read) {
        show_load_methods(&contents);
        show_functions(image, functions);
    }
    loader_free(functions.items);
    free_contents(&contents);
    return read;
}

static image_list order;

static void add_to_order(struct image *image) { APPEND(&order, image); }

// Binding comes first, because a flat or weak bind can wake a delay-init library.
static bool bind_all() {
    bool read = true;
    for (size_t i = 0; read && i < images.count; i++) {
        struct contents contents;
        read = read_imports(images.items[i], &contents);
        free_contents(&contents);
    }
    return read;
}

bool show_initializers() {
    image_list active = {};
    order.count = 0;
    if (!bind_all())
        return false;
    must(activate_launch_images(&active));
    for (size_t i = 0; i < active.count; i++)
        must(in_initializer_order(active.items[i], add_to_order));
    loader_free(active.items);

    begin_list("initializers");
    for (size_t i = 0; i < order.count; i++)
        if (!show_image(order.items[i]))
            return false;
    end_group();
    return true;
}
