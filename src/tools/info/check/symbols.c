// Whether each import would be found: in the user's libraries by looking, and in libSystem by the
// SDK. What macOS's other libraries export is unknown here, so they get the benefit of the doubt.
#include "loader/support/paths.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"
#include "tools/info/check/findings.h"
#include "tools/info/check/sdk.h"
#include "tools/info/initializers.h"
#include "tools/info/links.h"

#include <errno.h>

static const char export_it[] =
    "link against the library that you ship, and see that it exports the symbol; or declare the "
    "symbol weak_import, and test it before use";
static const char avoid_it[] =
    "do without it on macOS, or declare it weak_import and test it before use; if a newer macOS "
    "has it, check with that version's --sdk";

static const struct finding malformed = {SEVERITY_ERROR, "malformed",
                                         "link or copy the file again"};
static const struct finding stops_mydyld = {
    SEVERITY_MYDYLD, "symbol-not-in-mydyld",
    "link the system library that has it by name, without -undefined dynamic_lookup"};

static bool is_libsystem(const struct image *image) {
    return image && strcmp(image->path, LIBSYSTEM_PATH) == 0;
}

// Whether a name that is looked up everywhere could be in a library whose exports we do not know.
static bool graph_is_partly_unknown() {
    for (size_t i = 0; i < images.count; i++)
        if (images.items[i]->is_system && !(is_libsystem(images.items[i]) && sdk_path()))
            return true;
    return missing_libraries.count;
}

static void report_missing(const struct image *image, const struct macho_import *import,
                           const char *fix, const char *doubt) {
    if (!doubt && import->flags & IMPORT_LAZY)
        doubt = "it launches, and crashes if it makes the call";
    report(image,
           (struct finding){doubt ? SEVERITY_WARNING : SEVERITY_ERROR, "missing-symbol", fix},
           "symbol not found: %.2000s, expected in %s%s%s", import->name,
           ordinal_name(image, import->ordinal), doubt ? "; " : "", doubt ? doubt : "");
}

// SDKs drop symbols that only old programs use, and macOS keeps them.
static const char *doubt_about_sdk(const struct image *image, const struct binding *binding) {
    uint32_t sdk =
        image->macho.platform.sdk ? image->macho.platform.sdk : image->macho.platform.min_os;
    if (binding->resolution == RESOLVED)
        return "this SDK does not list it, but a current macOS has it";
    if (sdk < MACHO_VERSION(10, 9))
        return "this SDK does not list it, but macOS may keep it for programs this old";
    if (sdk > SYSTEM_VERSION && sdk_is_default())
        return "this SDK does not list it, but the file was built with a newer one";
    return nullptr;
}

// For a flat import, the loader's library is only a guess.
static const char *lacking_library(const struct image *image, const struct binding *binding) {
    if (binding->import.ordinal != ORDINAL_FLAT)
        return binding->definition.image->path;
    return sdk_path() && sdk_libsystem_exports(binding->import.name)
               ? LIBSYSTEM_PATH
               : ordinal_name(image, ORDINAL_FLAT);
}

static void check_system_import(const struct image *image, const struct binding *binding) {
    const struct image *library = binding->definition.image;
    if (is_libsystem(library) && sdk_path() && !sdk_libsystem_exports(binding->import.name))
        report_missing(image, &binding->import, avoid_it, doubt_about_sdk(image, binding));
    else if (binding->resolution != RESOLVED)
        report_lacking(lacking_library(image, binding), binding->import.name);
}

static void check_flat_import(const struct image *image, const struct macho_import *import,
                              bool partly_unknown) {
    if (sdk_path() && sdk_libsystem_exports(import->name)) {
        report_lacking(LIBSYSTEM_PATH, import->name);
        if (!(import->flags & IMPORT_LAZY))
            report(image, stops_mydyld, "mydyld lacks %s, and does not know it for libSystem's",
                   import->name);
    } else if (checking_a_program()) {
        report_missing(image, import, export_it,
                       partly_unknown ? "it may be in a library that cannot be seen here"
                                      : nullptr);
    }
}

static void check_import(const struct image *image, const struct binding *binding,
                         bool partly_unknown) {
    const struct macho_import *import = &binding->import;
    if (import->flags & (IMPORT_WEAK | IMPORT_OVERRIDE))
        return;
    if (binding->definition.image) {
        if (binding->definition.image->is_system)
            check_system_import(image, binding);
    } else if (import->ordinal == ORDINAL_FLAT || import->ordinal == ORDINAL_WEAK_DEFINITION) {
        check_flat_import(image, import, partly_unknown);
    } else if (import->ordinal > 0) {
        // The absence of a library that is needed has been reported already.
        struct link link = image->links[import->ordinal - 1];
        if (link.image || link.kind & LINK_WEAK)
            report_missing(image, import, export_it, nullptr);
    } else if (import->ordinal == ORDINAL_SELF || checking_a_program()) {
        report_missing(image, import, export_it, nullptr);
    }
}

static void check_image(struct image *image, bool partly_unknown) {
    struct contents contents;
    address_list initializers = {};
    errno = 0;
    if (has_initializers(image)
            ? read_contents(image, &contents) && read_initializers(&contents, &initializers)
            : read_imports(image, &contents)) {
        merge_imports(&contents);
        for (size_t i = 0; i < contents.imports.count; i++)
            check_import(image, &contents.imports.items[i], partly_unknown);
    } else {
        must(!is_shortage(errno));
        report(image, malformed, "%s", failure_text());
    }
    loader_free(initializers.items);
    free_contents(&contents);
}

void check_symbols() {
    bool partly_unknown = graph_is_partly_unknown();
    for (size_t i = 0; i < images.count; i++)
        if (images.items[i]->source == IMAGE_FILE && images.items[i]->links)
            check_image(images.items[i], partly_unknown);
}
