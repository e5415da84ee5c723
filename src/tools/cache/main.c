// mydyld-cache: builds, lists, verifies and removes shared caches.
#include "loader/cache_files.h"
#include "loader/context.h"
#include "loader/inspect.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "tools/cache/tool.h"
#include "tools/output.h"

#include <dirent.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

enum { STATUS_USAGE = 2 };

static const char usage[] =
    "usage: mydyld-cache build [-o DIR] [--arch ARCH] PROGRAM...\n"
    "       mydyld-cache list|verify|clear [--arch ARCH] [DIR|FILE]\n"
    "\n"
    "  build   cache the system libraries and all that the programs load, bound to each other\n"
    "  list    show the cached libraries, and which have changed since\n"
    "  verify  exit with 1 if the cache is damaged, unusable or stale\n"
    "  clear   remove the cache\n"
    "\n"
    "  -o DIR         use DIR, which mydyld then needs as DYLD_SHARED_CACHE_DIR. Without it, the\n"
    "                 cache is in $XDG_CACHE_HOME/mydyld, where mydyld looks by itself\n"
    "  --arch ARCH    x86_64 or arm64. By default, each program's own, or all that DIR holds\n"
    "  --system ROOT  build the cache that ships with mydyld, from the libraries in ROOT/usr/lib\n";

static int remove_cache(const char *path) {
    if (unlink(path) == 0)
        return 0;
    complain(TOOL_NAME, path, strerror(errno));
    return 1;
}

// A build that was killed while it wrote leaves "CACHE.XXXXXX" behind.
static void remove_leftovers(const char *directory, const char *cache_path) {
    const char *name = path_leaf(cache_path);
    DIR *entries = opendir(directory);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (starts_with(entry->d_name, name) && entry->d_name[strlen(name)] == '.' &&
            strlen(entry->d_name) == strlen(name) + strlen(".XXXXXX"))
            unlinkat(dirfd(entries), entry->d_name, 0);
    if (entries)
        closedir(entries);
}

static int for_one_file(int (*command)(const char *), const char *path) {
    char magic[16] = "", arm64_magic[16];
    FILE *file = fopen(path, "r");
    if (file) {
        magic[fread(magic, 1, sizeof magic - 1, file)] = '\0';
        fclose(file);
    }
    if (!starts_with(magic, "dyld_v1")) {
        complain(TOOL_NAME, path, file ? "it is not a shared cache" : strerror(errno));
        return 1;
    }
    cache_magic(CPU_TYPE_ARM64, arm64_magic);
    context.processor = strcmp(magic, arm64_magic) == 0 ? macho_arm64 : macho_x86_64;
    return command(path);
}

static int for_each_cache(int (*command)(const char *), const char *place, const char *arch) {
    struct stat status;
    if (stat(place, &status) == 0 && S_ISREG(status.st_mode))
        return for_one_file(command, place);
    const struct macho_arch processors[] = {macho_x86_64, macho_arm64};
    uint32_t only = arch ? context.processor.type : 0;
    int result = 0, found = 0;
    for (size_t i = 0; i < sizeof processors / sizeof *processors; i++) {
        char path[PATH_MAX];
        context.processor = processors[i];
        if ((only && only != processors[i].type) || !cache_path_in(path, place))
            continue;
        if (command == remove_cache)
            remove_leftovers(place, path);
        if (access(path, F_OK) == 0) {
            result |= command(path);
            found++;
        }
    }
    if (found || command == remove_cache)
        return result;
    complain(TOOL_NAME, place, "there is no cache here");
    return 1;
}

[[noreturn]] static void reject_usage() {
    fputs(usage, stderr);
    exit(STATUS_USAGE);
}

static struct build_request parse_options(int argc, char **argv) {
    static const struct option options[] = {
        {"output", required_argument, nullptr, 'o'}, {"arch", required_argument, nullptr, 'a'},
        {"system", required_argument, nullptr, 's'}, {"help", no_argument, nullptr, 'h'},
        {"version", no_argument, nullptr, 'v'},      {}};
    struct build_request request = {};
    for (int option; (option = getopt_long(argc, argv, "o:h", options, nullptr)) != -1;) {
        if (option == 'o')
            request.directory = optarg;
        else if (option == 'a')
            request.arch = optarg;
        else if (option == 's')
            request.system_root = optarg;
        else if (option == 'h' || option == 'v')
            print_and_exit(TOOL_NAME, option == 'h' ? usage : TOOL_NAME " " MYDYLD_VERSION "\n");
        else
            reject_usage();
    }
    if (optind == argc)
        reject_usage();
    request.programs = argv + optind + 1;
    request.program_count = argc - optind - 1;
    return request;
}

int main(int argc, char **argv) {
    struct build_request request = parse_options(argc, argv);
    const char *command = argv[optind];
    bool building = strcmp(command, "build") == 0;
    if (!choose_inspected_processor(request.arch, nullptr)) {
        complain(TOOL_NAME, request.arch, failure_text());
        return STATUS_USAGE;
    }
    char usual_directory[PATH_MAX];
    if (!building && request.program_count)
        request.directory = request.programs[0];
    if (!building && !request.directory)
        request.directory = getenv("DYLD_SHARED_CACHE_DIR");
    if (!request.directory && !user_cache_directory(usual_directory)) {
        complain(TOOL_NAME, "HOME", "it is not set, so name a folder with -o");
        return 1;
    }
    request.directory = request.directory ? request.directory : usual_directory;

    if (building && (request.program_count || request.system_root))
        return finish_output(TOOL_NAME, build_caches(&request));
    int (*reading)(const char *) = strcmp(command, "list") == 0     ? list_cache
                                   : strcmp(command, "verify") == 0 ? verify_cache
                                   : strcmp(command, "clear") == 0  ? remove_cache
                                                                    : nullptr;
    if (!reading || request.program_count > 1)
        reject_usage();
    return finish_output(TOOL_NAME, for_each_cache(reading, request.directory, request.arch));
}
