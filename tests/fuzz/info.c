// mydyld-info: every view, and --check.
#include "input.h"
#include "loader/graph.h"
#include "loader/inspect.h"
#include "tools/info/document.h"
#include "tools/info/links.h"
#include "tools/info/options.h"
#include "tools/info/views/views.h"

void must(bool succeeded) { REQUIRE(succeeded); }

static void show_everything(bool json) {
    begin_document(json, "input", "any");
    bool shown = show_summary();
    for (unsigned i = 0; shown && i < VIEW_COUNT; i++)
        shown = views[i].show();
    if (shown)
        check_loaded((struct check_options){});
    end_document(shown ? nullptr : failure_text());
    draw_dependents();
}

// The tool has a process for each file, and so never does this.
static void start_afresh() {
    for (; missing_libraries.count; missing_libraries.count--)
        loader_free((void *)missing_libraries.items[missing_libraries.count - 1].reason);
    forget_inspected();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool silenced;
    REQUIRE(silenced || (silenced = freopen("/dev/null", "w", stdout)));
    write_input(data, size);
    if (choose_inspected_processor(nullptr, "input") && inspect_file("input") && load_graph())
        show_everything(size % 2);
    start_afresh();
    return 0;
}
