// What is settled before any library is loaded: the machine, the program, and what it may ask for.
#pragma once

#include "macho/file.h"
#include "mydyld/loader.h"

// What the loader needs from the parts above it. The tools, which run nothing, have none.
struct loader_services {
    uintptr_t (*export_address)(int number);
    const char *(*adapt_code)(const struct loader_code *code);
    void (*forget_code)(const void *header);
    int (*at_exit)(void (*function)(void *), void *argument, void *dso_handle);
    void (*finalize_ranges)(const struct address_range *ranges, unsigned count);
};

// What the launch, dlopen or dlsym under way has spent on things that have a limit.
struct work {
    uint64_t paths_tried, long_search_bytes;
};

struct context {
    const struct loader_services *services;
    struct macho_arch processor;
    uint32_t platform;
    uint64_t random;
    struct image *program;

    bool forces_flat;            // by DYLD_FORCE_FLAT_NAMESPACE or MH_FORCE_FLAT
    bool restricted;             // setuid, setgid, __RESTRICT or signed so
    bool ignores_path_variables; // restricted, or hardened without the entitlement
    size_t launch_image_count;   // 0 until they are linked
    struct work work;
    bool program_is_malformed; // found out only while linking it
};

extern struct context context;

// Images are mapped only to be read: nothing is executable, and no address is fixed.
static inline bool inspecting() { return !context.services; }

struct macho_arch host_processor();

// The DYLD_* variables, but for the tracing switches. They are read once, at launch.
struct settings {
    const char *library_path, *framework_path;
    const char *fallback_library_path, *fallback_framework_path;
    const char *versioned_library_path, *versioned_framework_path;
    const char *insert_libraries, *image_suffix, *root_path;
    const char *shared_region, *shared_cache_directory;
    const char *force_flat_namespace, *bind_at_launch;
    const char *links_with, *timeline_file, *dlsym_result, *debugger;
};

extern struct settings settings;

struct image_file;

// Decides from the program's file what it may take from its environment.
void decide_restrictions(const struct image_file *program);

// Removes the variables that a restricted program must not see or pass on.
void prune_environment(char **environment);

[[nodiscard]] bool read_settings(char *const *environment, const struct image_file *program);
void forget_settings();
