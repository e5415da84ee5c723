// The loader as a whole, on a real file: search, mapping, binding, and the building of a cache. A
// library is loaded both by itself and for a program that links it.
#include "input.h"
#include "linking.h"
#include "loader/context.h"
#include "loader/inspect.h"
#include "tools/cache/prebind.h"

// Zero-filled memory would take room, and time, in a cache.
enum { LARGEST_CACHED_SPAN = 1 << 20 };

static void build_cache() {
    struct cache_writer writer;
    cache_writer_start(&writer, context.processor, UINT64_C(1) << 37);
    if (add_loaded_images(&writer))
        REQUIRE(cache_writer_finish(&writer, true, (uint8_t[16]){}));
    free(writer.file.start);
    free(writer.records.start);
    free(writer.hot.start);
    free(writer.cold.start);
    for (size_t i = 0; i < images.count; i++)
        images.items[i]->mark = 0;
}

// Returns whether the file is a library.
static bool load(const char *path) {
    bool mapped = inspect_file(path), is_library = mapped && context.program->macho.install_name;
    if (mapped && inspect_dependents()) {
        if (is_library && context.program->macho.span <= LARGEST_CACHED_SPAN)
            build_cache();
        link_inspected_images();
    } else {
        forget_inspected();
    }
    return is_library;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    write_input(data, size);
    if (choose_inspected_processor(nullptr, "input") && load("input"))
        load(context.processor.type == CPU_TYPE_ARM64 ? "client-arm64" : "client-x86_64");
    return 0;
}
