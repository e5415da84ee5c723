#include "tools/info/links.h"

#include "loader/graph.h"
#include "loader/inspect.h"
#include "loader/system_libraries.h"

// Each may have cost a search of thousands of run paths.
enum { MAX_MISSING_LIBRARIES = 256 };

missing_library_list missing_libraries;

static void note_missing(const struct image *client, const char *name) {
    static const char lead[] = "\n  Reason: ";
    const char *found = strstr(failure_text(), lead);
    char *reason = loader_copy_string(found ? found + strlen(lead) : "it was not found");
    must(reason);
    APPEND(&missing_libraries, (struct missing_library){client, name, reason});
    if (missing_libraries.count == MAX_MISSING_LIBRARIES) {
        fail("%d or more libraries are missing, such as %s", MAX_MISSING_LIBRARIES, name);
        on_missing_library = nullptr;
    }
}

bool load_graph() {
    const struct macho *macho = &context.program->macho;
    if (!macho->library_count && (macho_is_static(macho) || macho->header->filetype == MH_DYLINKER))
        return true;
    on_missing_library = note_missing;
    return inspect_dependents();
}

bool next_link(const struct image *image, struct named_link *link) {
    if (link->ordinal == image->link_count)
        return false;
    link->link = image->links[link->ordinal++];
    if (!macho_next_library(image->macho.header, &link->library))
        link->library.name = LIBSYSTEM_PATH;
    return true;
}
