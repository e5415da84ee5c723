// The commands of mydyld-cache. Each returns the exit status.
#pragma once

#define TOOL_NAME "mydyld-cache"

struct build_request {
    const char *directory;
    const char *arch;        // null for each program's own
    const char *system_root; // makes the cache that ships with mydyld, from the libraries under it
    char **programs;
    int program_count;
};

int build_caches(const struct build_request *request);

// These take the path of one cache file, for the processor in `context`.
int list_cache(const char *path);
int verify_cache(const char *path);
