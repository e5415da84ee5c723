#include "tools/info/check/check.h"

#include "tools/info/check/findings.h"
#include "tools/info/check/sdk.h"
#include "tools/info/document.h"

#include <stdarg.h>
#include <stdlib.h>

struct lacking_import {
    const char *library, *symbol;
};

static size_t counts[SEVERITY_COUNT];
static LIST(struct lacking_import) lacking;

static void put_finding(const char *path, struct finding finding, const char *problem) {
    static const char *const names[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_MYDYLD] = "mydyld"};
    counts[finding.severity]++;
    begin_row();
    put_text("severity", names[finding.severity]);
    put_text("code", finding.code);
    put_after("image", "in ", path);
    put_below("problem", problem);
    put_below("fix", finding.fix);
    end_group();
}

void report(const struct image *image, struct finding finding, const char *format, ...) {
    char problem[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    put_finding(image->path, finding, problem);
}

void report_lacking(const char *library, const char *symbol) {
    APPEND(&lacking, (struct lacking_import){library, symbol});
}

static int compare_lacking(const void *left, const void *right) {
    const struct lacking_import *a = left, *b = right;
    int order = strcmp(a->library, b->library);
    return order ? order : strcmp(a->symbol, b->symbol);
}

// Returns how many differ.
static size_t put_lacking() {
    size_t distinct = 0;
    if (lacking.count)
        qsort(lacking.items, lacking.count, sizeof *lacking.items, compare_lacking);
    begin_list("mydyld_lacks");
    for (size_t i = 0; i < lacking.count;) {
        const char *library = lacking.items[i].library;
        begin_row();
        put_text("library", library);
        begin_list("symbols");
        for (; i < lacking.count && strcmp(lacking.items[i].library, library) == 0; i++) {
            if (i && compare_lacking(&lacking.items[i - 1], &lacking.items[i]) == 0)
                continue;
            put_text(nullptr, lacking.items[i].symbol);
            distinct++;
        }
        end_group();
        end_group();
    }
    end_group();
    return distinct;
}

static void begin_findings() {
    lacking.count = 0;
    memset(counts, 0, sizeof counts);
    begin_object("check");
    put_text("sdk", sdk_path());
    begin_list("findings");
}

static enum status conclude(struct check_options options) {
    end_group();
    size_t lacked = put_lacking();
    put_number("errors", (int64_t)counts[SEVERITY_ERROR]);
    put_number("warnings", (int64_t)counts[SEVERITY_WARNING]);
    put_number("lacking_imports", (int64_t)lacked);
    put_flag("macos_launches", !counts[SEVERITY_ERROR]);
    if (!sdk_path())
        put_text("note", "with no SDK, every import from libSystem is taken to exist on macOS; "
                         "give --sdk DIR or SDKROOT");
    end_group();
    if (counts[SEVERITY_ERROR] || (options.strict && counts[SEVERITY_WARNING]))
        return STATUS_MACOS_REFUSES;
    return counts[SEVERITY_MYDYLD] || (options.require_imports && lacked) ? STATUS_MYDYLD_LACKS
                                                                          : STATUS_FINE;
}

enum status check_loaded(struct check_options options) {
    begin_findings();
    check_main_file();
    check_libraries();
    check_signatures();
    check_symbols();
    return conclude(options);
}

enum status check_unloadable(const char *path, const char *cause) {
    begin_findings();
    put_finding(path,
                (struct finding){SEVERITY_ERROR, "unloadable",
                                 "link or copy the file again, for x86_64 or arm64 macOS"},
                cause);
    return conclude((struct check_options){});
}
