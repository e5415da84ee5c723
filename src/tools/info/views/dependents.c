// The graph of libraries, as a tree and as a drawing.
#include "loader/support/json.h"
#include "tools/info/document.h"
#include "tools/info/links.h"
#include "tools/info/text.h"
#include "tools/info/views/views.h"

#include <stdlib.h>

static const struct {
    unsigned bit;
    const char *name;
} link_kinds[] = {{LINK_WEAK, "weak"},
                  {LINK_REEXPORT, "reexport"},
                  {LINK_UPWARD, "upward"},
                  {LINK_DELAY_INIT, "delay_init"}};

static const char *source_name(const struct image *image) {
    static const char *const names[] = {[IMAGE_FILE] = "file",
                                        [IMAGE_CACHED] = "shared cache",
                                        [IMAGE_BUILT_IN] = "built in",
                                        [IMAGE_LACKING] = "not in mydyld"};
    return image ? names[image->source] : "not found";
}

static void show_link(const struct image *client, const struct named_link *link, unsigned depth,
                      bool repeated) {
    const struct image *library = link->link.image;
    begin_row();
    put_depth("depth", depth);
    put_text("name", link->library.name);
    if (library && strcmp(library->path, link->library.name) != 0)
        put_after("path", "=> ", library->path);
    else
        put_for_scripts("path", library ? library->path : nullptr);
    if (library && library->source == IMAGE_FILE)
        put_for_scripts("source", source_name(library));
    else
        put_after("source", "-- ", source_name(library));
    put_for_scripts("client", client->path);
    const struct dylib_command *command = link->library.command;
    put_for_scripts("current_version",
                    command ? version_text(command->current_version).text : nullptr);
    for (size_t i = 0; i < COUNT_OF(link_kinds); i++)
        put_flag(link_kinds[i].name, link->link.kind & link_kinds[i].bit);
    put_flag("see_above", repeated);
    end_group();
}

// Each file is expanded once. What our system libraries link says nothing about a Mac's.
bool show_dependents() {
    struct frame {
        const struct image *image;
        struct named_link link;
    } top = {context.program};
    LIST(struct frame) callers = {};
    uint64_t expanded = context.program->mark = new_mark();
    begin_list("dependents");
    for (;;) {
        if (!next_link(top.image, &top.link)) {
            if (!callers.count)
                break;
            top = callers.items[--callers.count];
            continue;
        }
        struct image *library = top.link.link.image;
        bool repeated = library && library->mark == expanded;
        show_link(top.image, &top.link, (unsigned)callers.count, repeated);
        if (library && library->source == IMAGE_FILE && !repeated) {
            library->mark = expanded;
            APPEND(&callers, top);
            top = (struct frame){library};
        }
    }
    end_group();
    loader_free(callers.items);
    return true;
}

// Graphviz wants valid UTF-8, as JSON does, but reads backslashes and HTML entities in its own way.
static void write_dot_string(const char *text) {
    char *escaped;
    size_t size;
    FILE *buffer = open_memstream(&escaped, &size);
    must(buffer || fail("out of memory"));
    for (; *text; text++) {
        if (*text == '&')
            fputs("&amp;", buffer);
        else
            print_text(buffer, (char[]){*text, '\0'});
    }
    must(fclose(buffer) == 0 || fail("out of memory"));
    json_write_string(stdout, escaped);
    free(escaped);
}

static void draw_node(const char *path, const char *label, const char *style) {
    fputs("    ", stdout);
    write_dot_string(path);
    fputs(" [label=", stdout);
    write_dot_string(label);
    printf("%s];\n", style);
}

static void draw_link(const struct image *client, const struct named_link *link, uint64_t drawn) {
    struct image *library = link->link.image;
    if (!library) {
        draw_node(link->library.name, link->library.name, ", color=red, fontcolor=red");
    } else if (library->mark != drawn) {
        library->mark = drawn;
        draw_node(library->path, image_leaf(library),
                  library->source == IMAGE_FILE      ? ""
                  : library->source == IMAGE_LACKING ? ", style=dashed"
                                                     : ", style=filled");
    }
    fputs("    ", stdout);
    write_dot_string(client->path);
    fputs(" -> ", stdout);
    write_dot_string(library ? library->path : link->library.name);
    fputs(" [label=\"", stdout);
    for (size_t i = 0; i < COUNT_OF(link_kinds); i++)
        if (link->link.kind & link_kinds[i].bit)
            printf(" %s", link_kinds[i].name);
    puts(link->link.kind & LINK_WEAK ? "\", style=dashed];" : "\"];");
}

void draw_dependents() {
    const struct mach_header *header = context.program->macho.header;
    uint64_t drawn = context.program->mark = new_mark();
    printf("digraph %s {\n    rankdir=LR;\n    node [shape=box];\n",
           macho_arch_name((struct macho_arch){header->cputype, header->cpusubtype}));
    draw_node(context.program->path, image_leaf(context.program), ", style=bold");
    for (size_t i = 0; i < images.count; i++)
        if (images.items[i]->source == IMAGE_FILE || images.items[i] == context.program)
            FOR_EACH_LINK (link, images.items[i])
                draw_link(images.items[i], &link, drawn);
    puts("}");
}
