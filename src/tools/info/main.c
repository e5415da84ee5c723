// mydyld-info: shows what is in a Mach-O file, and whether it would launch, without running it.
#include "exports/index.h"
#include "loader/built_in.h"
#include "loader/inspect.h"
#include "loader/system_libraries.h"
#include "tools/info/check/sdk.h"
#include "tools/info/contents.h"
#include "tools/info/document.h"
#include "tools/info/links.h"
#include "tools/info/options.h"
#include "tools/info/views/views.h"
#include "tools/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static struct options options;

void must(bool succeeded) {
    if (succeeded)
        return;
    complain(TOOL_NAME, "cannot go on", failure_text());
    exit(STATUS_FAILED);
}

// Lower is worse, but for 0.
static enum status worse(enum status a, enum status b) { return !a || (b && b < a) ? b : a; }

static void separate_documents() {
    static bool first = true;
    if (options.json)
        fputs(first ? "" : ",\n", stdout);
    first = false;
}

static enum status fail_file(const char *path) {
    fflush(stdout);
    complain(TOOL_NAME, path, failure_text());
    return STATUS_FAILED;
}

// For a file, or one of its slices, that cannot be looked into. Only a fault of the file's own
// says anything about a Mac.
static enum status refuse(const char *path, const char *arch, bool is_malformed) {
    if (options.check && is_malformed) {
        begin_document(options.json, path, arch);
        enum status status = check_unloadable(path, failure_text());
        end_document(nullptr);
        return status;
    }
    if (options.json) {
        begin_document(true, path, arch);
        end_document(failure_text());
    }
    return fail_file(path);
}

// As on a Mac, a system library can be looked into though it has no file.
static bool is_our_library(const char *path) {
    const char *name = system_install_name(path);
    return !options.check && access(path, F_OK) &&
           (export_find_library(name) != EXPORT_NONE || is_upstream_library(name));
}

static bool load_main_image(const char *path) {
    if (!is_our_library(path))
        return inspect_file(path);
    const char *name = system_install_name(path);
    if (is_upstream_library(name))
        return inspect_system_library(name);
    context.platform = PLATFORM_MACOS;
    return (context.program = image_add_built_in(name, export_find_library(name)));
}

static bool needs_graph() {
    bool needed = options.check || options.dot || !options.views;
    for (unsigned i = 0; i < VIEW_COUNT; i++)
        needed |= options.views >> i & 1 && views[i].needs_graph;
    return needed;
}

static bool show_views() {
    enum { TEXT_PER_FILE_BYTE = 16 };
    allow_text(file_bytes(context.program) * TEXT_PER_FILE_BYTE);
    if (!options.views && !options.check)
        return show_summary();
    for (unsigned i = 0; i < VIEW_COUNT; i++)
        if (options.views >> i & 1 && !views[i].show())
            return false;
    return true;
}

static enum status inspect_slice(const char *path, const char *arch) {
    errno = 0;
    if (!load_main_image(path) || (needs_graph() && !load_graph()))
        return refuse(path, arch, !is_shortage(errno));
    if (options.dot) {
        draw_dependents();
        return STATUS_FINE;
    }
    begin_document(options.json, path, arch);
    if (!show_views()) {
        end_document(failure_text());
        return fail_file(path);
    }
    enum status status = options.check ? check_loaded(options.check_options) : STATUS_FINE;
    end_document(nullptr);
    return status;
}

// The loader holds one graph, with one processor's shared cache, so each slice has a process.
static enum status inspect_apart(const char *path, struct macho_arch processor) {
    separate_documents();
    fflush(stdout);
    context.processor = processor;
    pid_t child = fork();
    if (child == 0)
        _exit(finish_output(TOOL_NAME, inspect_slice(path, macho_arch_name(processor))));
    int status = 0;
    must((child > 0 && waitpid(child, &status, 0) == child) || fail("%s", strerror(errno)));
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    raise(WTERMSIG(status));
    return STATUS_FAILED;
}

static bool is_wanted(struct macho_arch arch) {
    for (int i = 0; i < options.arch_count; i++)
        if (strcmp(options.arches[i], macho_arch_name(arch)) == 0)
            return true;
    return !options.arch_count;
}

static bool is_supported(struct macho_arch arch) {
    struct macho_file alone = {.slice_count = 1, .slices = {{arch}}};
    struct macho_error error;
    return macho_best_slice(&alone, macho_x86_64h, &error) ||
           macho_best_slice(&alone, macho_arm64, &error);
}

static enum status refuse_slices(const char *path, const struct macho_file *contents) {
    bool may_suit_a_mac = options.arch_count;
    fail("it has no slice %s; it has",
         options.arch_count ? "that --arch asks for" : "for x86_64 or arm64");
    for (unsigned i = 0; i < contents->slice_count; i++) {
        fail_append(" %s", macho_arch_name(contents->slices[i].arch));
        may_suit_a_mac |= contents->slices[i].arch.type == CPU_TYPE_ARM64;
    }
    separate_documents();
    return refuse(path, nullptr, !may_suit_a_mac);
}

static enum status inspect_slices(const char *path, const struct macho_file *contents) {
    enum status status = STATUS_FINE;
    unsigned inspected = 0;
    for (unsigned i = 0; i < contents->slice_count; i++) {
        struct macho_arch arch = contents->slices[i].arch;
        if (is_wanted(arch) && is_supported(arch)) {
            status = worse(status, inspect_apart(path, arch));
            inspected++;
        } else if (is_wanted(arch) && contents->slice_count > 1) {
            fail("skipping its %s slice", macho_arch_name(arch));
            complain(TOOL_NAME, path, failure_text());
        }
    }
    return inspected ? status : refuse_slices(path, contents);
}

static enum status inspect_path(const char *path) {
    if (is_our_library(path))
        return inspect_slices(
            path,
            &(struct macho_file){.slice_count = 2, .slices = {{macho_x86_64}, {macho_arm64}}});
    struct image_file file;
    struct macho_error error;
    bool is_malformed = false;
    int problem = image_file_open(&file, path);
    if (problem) {
        fail("%s", describe_open_error(problem));
    } else {
        bool identified = image_file_identify(&file, &error);
        image_file_close(&file);
        if (identified)
            return inspect_slices(path, &file.contents);
        is_malformed = image_file_is_macho(&file);
        fail("%s", is_malformed ? error.text : "not a Mach-O file");
    }
    separate_documents();
    return refuse(path, nullptr, is_malformed);
}

int main(int argc, char **argv) {
    options = read_options(argc, argv);
    if (options.check && !read_sdk(options.sdk)) {
        complain(TOOL_NAME, options.sdk ? "--sdk" : "SDKROOT", failure_text());
        return STATUS_FAILED;
    }
    signal(SIGCHLD, SIG_DFL); // were it ignored, there would be no status to wait for
    enum status status = STATUS_FINE;
    fputs(options.json ? "[" : "", stdout);
    for (char **path = options.files; *path; path++)
        status = worse(status, inspect_path(*path));
    fputs(options.json ? "]\n" : "", stdout);
    return finish_output(TOOL_NAME, status);
}
