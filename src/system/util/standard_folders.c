// sysdir.h: where macOS keeps each kind of file. As there, the folders need not exist, and it is
// the caller that expands the tilde.
#include "system/core/translate.h"
#include "system/files/abi.h"

#include <stdio.h>

enum { USER = 1, LOCAL = 2, NETWORK = 4, SYSTEM = 8, EVERY_DOMAIN = 15 };
enum { ALL_APPLICATIONS = 100, ALL_LIBRARIES = 101 };

static const char domain_roots[][sizeof "/Network"] = {"~", "", "/Network", "/System"};

// By sysdir_search_path_directory_t.
static const struct folder {
    char path[30];
    uint8_t domains, group;
} folders[] = {
    [1] = {"/Applications", EVERY_DOMAIN, ALL_APPLICATIONS},
    [2] = {"/Applications/Demos", EVERY_DOMAIN, ALL_APPLICATIONS},
    [3] = {"/Developer/Applications", EVERY_DOMAIN, ALL_APPLICATIONS},
    [4] = {"/Applications/Utilities", EVERY_DOMAIN, ALL_APPLICATIONS},
    [5] = {"/Library", EVERY_DOMAIN, ALL_LIBRARIES},
    [6] = {"/Developer", USER | LOCAL | NETWORK, ALL_LIBRARIES},
    [7] = {"/Users", LOCAL | NETWORK},
    [8] = {"/Library/Documentation", EVERY_DOMAIN},
    [9] = {"/Documents", USER},
    [10] = {"/Library/CoreServices", SYSTEM},
    [11] = {"/Library/Autosave Information", USER},
    [12] = {"/Desktop", USER},
    [13] = {"/Library/Caches", USER | LOCAL | SYSTEM},
    [14] = {"/Library/Application Support", USER | LOCAL | NETWORK},
    [15] = {"/Downloads", USER},
    [16] = {"/Library/Input Methods", EVERY_DOMAIN},
    [17] = {"/Movies", USER},
    [18] = {"/Music", USER},
    [19] = {"/Pictures", USER},
    [20] = {"/Library/Printers/PPDs", SYSTEM},
    [21] = {"/Public", USER},
    [22] = {"/Library/PreferencePanes", USER | LOCAL | SYSTEM},
};

// All zeros is the end.
union enumeration {
    uint32_t state;
    struct {
        uint8_t wanted, domains;
        uint16_t position; // among all pairs of a domain and a folder
    };
};

uint32_t darwin_sysdir_start_search_path_enumeration(unsigned wanted, unsigned domains) {
    if (wanted == 0 || wanted > ALL_LIBRARIES)
        return 0;
    return (union enumeration){.wanted = wanted, .domains = domains & EVERY_DOMAIN}.state;
}

uint32_t darwin_sysdir_get_next_search_path_enumeration(uint32_t state, char *path) {
    union enumeration search = {state};
    while (search.position < COUNT_OF(domain_roots) * COUNT_OF(folders)) {
        size_t domain = search.position / COUNT_OF(folders);
        size_t number = search.position++ % COUNT_OF(folders);
        const struct folder *folder = &folders[number];
        if ((number == search.wanted || folder->group == search.wanted) &&
            folder->domains & search.domains & 1 << domain) {
            snprintf(path, DARWIN_PATH_MAX, "%s%s", domain_roots[domain], folder->path);
            return search.state;
        }
    }
    return 0;
}
