// Pattern matching in the current locale. The host's knows only the C locale, and other syntax.
#pragma once

#include "system/regex/abi.h"

int darwin_regcomp(struct darwin_regex_t *regex, const char *pattern, int flags);
int darwin_regexec(const struct darwin_regex_t *regex, const char *text, size_t match_count,
                   struct darwin_regmatch_t *matches, int flags);
void darwin_regfree(struct darwin_regex_t *regex);
int darwin_fnmatch(const char *pattern, const char *name, int flags);
