#include "loader/context.h"
#include "loader/inspect.h"
#include "loader/shared_cache.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "tools/cache/prebind.h"
#include "tools/cache/progress.h"
#include "tools/cache/tool.h"
#include "tools/replace_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

// Above the commpage and the region in which images are placed, and within a 39-bit address space.
constexpr uint64_t LOWEST_BASE = UINT64_C(72) << 30;
constexpr uint64_t BASE_RANGE = UINT64_C(128) << 30;

static bool report(const char *file, const char *cause) {
    clear_progress();
    complain_at_length(TOOL_NAME, file, cause);
    return false;
}

// A file's times advance in ticks, so a write in the same tick as the last one would go unseen.
// Such a file is read only once that tick is over.
static bool wait_for_files_to_settle() {
    const int64_t second = 1000000000, fine_tick = 25000000, coarse_tick = 2 * second;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t wait = 0;
    for (size_t i = 0; i < images.count; i++) {
        int64_t changed = images.items[i]->identity.changed;
        int64_t tick = changed % second ? fine_tick : coarse_tick;
        int64_t age = now.tv_sec * second + now.tv_nsec - changed;
        if (age >= 0 && tick - age > wait)
            wait = tick - age;
    }
    nanosleep(&(struct timespec){wait / second, wait % second}, nullptr);
    return wait > 0;
}

static bool files_are_unchanged() {
    for (size_t i = 0; i < images.count; i++) {
        const struct image *image = images.items[i];
        struct stat status;
        if (image->source != IMAGE_FILE)
            continue;
        struct file_identity now =
            stat(image->path, &status) ? (struct file_identity){} : identity_of(&status);
        if (memcmp(&now, &image->identity, sizeof now) != 0)
            return fail("%s changed while it was being read", image->path);
    }
    return true;
}

static bool load_program_graph(const char *path) {
    forget_inspected();
    return inspect_file(path) && inspect_dependents();
}

static bool add_program(struct cache_writer *writer, const char *path) {
    enum { MAX_WAITS = 3 };
    for (int waits = 0; load_program_graph(path); waits++) {
        if (!wait_for_files_to_settle())
            return (add_loaded_images(writer) && files_are_unchanged()) ||
                   report(path, failure_text());
        if (waits == MAX_WAITS)
            return report(path, "it, or one of its libraries, keeps changing");
    }
    return report(path, failure_text());
}

static bool load_system_library(const char *install_name, const char *root) {
    char path[PATH_MAX];
    forget_inspected();
    if (!root)
        return inspect_system_library(install_name) && inspect_dependents();
    if (!path_join(path, whole(root), "", install_name) || !inspect_file(path))
        return false;
    forget_settings();
    if (!(settings.root_path = loader_copy_string(root)) || !inspect_dependents())
        return false;
    for (size_t i = 0; i < images.count; i++)
        images.items[i]->is_system = true;
    return true;
}

static bool add_system_libraries(struct cache_writer *writer, const char *root, uint8_t uuid[16]) {
    const struct cache_header *packaged =
        root ? nullptr : system_library_cache(nullptr)->cache.header;
    if (!root && !packaged)
        return true;
    if (packaged)
        memcpy(uuid, packaged->apple.uuid, 16);
    for (int i = 0; upstream_library(i); i++)
        if (!load_system_library(upstream_library(i), root) || !add_loaded_images(writer))
            return report(upstream_library(i), failure_text());
    return true;
}

static bool make_directories(const char *path) {
    char prefix[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        if (path_join(prefix, (struct piece){path, (size_t)(slash - path)}, "", "") &&
            mkdir(prefix, 0755) && errno != EEXIST)
            return false;
    return true;
}

static uint64_t choose_base(const struct build_request *request) {
    uint64_t random = 0;
    if (!request->system_root && getrandom(&random, sizeof random, 0) != sizeof random)
        halt("getrandom() failed");
    return LOWEST_BASE + (random % BASE_RANGE & -(uint64_t)CACHE_IMAGE_ALIGNMENT);
}

// The same choice as a launch without --arch makes, so that the cache suits it.
static bool choose_processor(const struct build_request *request, const char *program) {
    if (!choose_inspected_processor(request->arch, program))
        return report(program ? program : request->arch, failure_text());
    if (context.processor.type == host_processor().type)
        context.processor = host_processor();
    return true;
}

static bool build_for(const struct build_request *request, struct macho_arch processor) {
    struct cache_writer writer;
    uint8_t system_uuid[16] = {};
    context.processor = processor;
    cache_writer_start(&writer, processor, choose_base(request));
    if (!add_system_libraries(&writer, request->system_root, system_uuid))
        return false;
    for (int i = 0; i < request->program_count; i++) {
        if (!choose_processor(request, request->programs[i]))
            return false;
        if (context.processor.type == processor.type && !add_program(&writer, request->programs[i]))
            return false;
    }
    context.processor = processor;

    char path[PATH_MAX];
    if (!cache_path_in(path, request->directory))
        return report(request->directory, strerror(ENAMETOOLONG));
    if (!cache_writer_finish(&writer, !request->system_root, system_uuid))
        return report(path, "the cache would be larger than 4 GiB");
    clear_progress();
    if (!make_directories(path) ||
        !replace_file(path, (struct bytes){writer.file.start, writer.file.size}, nullptr))
        return report(path, strerror(errno));
    print_text(stdout, path);
    printf(": %u images, %.1f MB\n", cache_writer_count(&writer), (double)writer.file.size / 1e6);
    return true;
}

int build_caches(const struct build_request *request) {
    struct macho_arch wanted[2] = {};
    for (int i = 0; i < request->program_count || i == 0; i++) {
        if (!choose_processor(request, request->program_count ? request->programs[i] : nullptr))
            return 1;
        wanted[context.processor.type == CPU_TYPE_ARM64] = context.processor;
    }
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        if (wanted[i].type && !build_for(request, wanted[i]))
            return 1;
    return 0;
}
