// What is shown when no view is asked for.
#include "loader/image_exports.h"
#include "macho/commands.h"
#include "macho/signature.h"
#include "tools/info/document.h"
#include "tools/info/views/views.h"

static const char *type_name(const struct macho *macho) {
    static const char *const names[] = {[MH_EXECUTE] = "program",
                                        [MH_DYLIB] = "library",
                                        [MH_DYLINKER] = "dynamic linker",
                                        [MH_BUNDLE] = "bundle"};
    return macho_is_static(macho) ? "static program" : names[macho->header->filetype];
}

static const char *signature_name(const struct image *image) {
    struct bytes signature = macho_table(&image->macho, MACHO_SIGNATURE);
    if (image->source != IMAGE_FILE || !signature.size)
        return "none";
    if (!signature_blob(signature, SIGNATURE_CODE_DIRECTORY).size)
        return "damaged";
    return signature_is_ad_hoc(signature) ? "ad hoc" : "certificate";
}

static bool count_export(void *count, [[maybe_unused]] const char *name,
                         [[maybe_unused]] size_t length, const struct macho_export *) {
    ++*(int64_t *)count;
    return true;
}

static bool show_counts() {
    struct contents contents;
    int64_t exports = 0;
    bool read = read_contents(context.program, &contents) &&
                image_visit_exports(context.program, count_export, &exports);
    if (read) {
        merge_imports(&contents);
        put_number("import_count", (int64_t)contents.imports.count);
        put_number("export_count", exports);
        begin_object("fixups");
        put_fixup_totals(&contents);
        end_group();
    }
    free_contents(&contents);
    return read;
}

bool show_summary() {
    const struct macho *macho = &context.program->macho;
    put_text("type", type_name(macho));
    show_platform();
    show_uuid();
    put_text("install_name", macho_string(macho, macho->install_name));
    put_text("dylinker", macho_string(macho, macho->dylinker));
    put_text("signature", signature_name(context.program));
    if (!show_counts())
        return false;
    begin_list("run_paths");
    FOR_EACH_COMMAND (string_command, command, macho->header, LC_RPATH)
        put_text(nullptr, command_string(command));
    end_group();
    return show_dependents();
}
