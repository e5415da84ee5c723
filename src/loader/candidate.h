// One search, and the trial of one path in it.
#pragma once

#include "loader/search.h"

struct search {
    const struct request *request;
    struct image *found;
    size_t tried_length;
    bool gave_up;      // out of memory, say: the failure is set, and no other path would help
    bool met_upstream; // a library that the shared cache should have held
    char *lacking;     // the first path tried that macOS ships and we lack
};

// Returns whether the search is over. `why` names the rule that suggested the path.
bool try_candidate(struct search *search, const char *path, const char *why);

// Notes why a path was no good. Returns false.
bool reject_candidate(struct search *search, const char *path, const char *reason);

// What was rejected so far, as "'PATH' (REASON), ...".
const char *rejected_candidates(const struct search *search);
