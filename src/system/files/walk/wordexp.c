// wordexp, on the host's.
#include "system/core/translate.h"
#include "system/files/walk/abi.h"
#include "system/users/users.h"

#include <wordexp.h>

int darwin_wordexp(const char *words, wordexp_t *results, int flags) {
    static const struct translation options[] = {SAME_NAME(WRDE_APPEND),  SAME_NAME(WRDE_DOOFFS),
                                                 SAME_NAME(WRDE_NOCMD),   SAME_NAME(WRDE_REUSE),
                                                 SAME_NAME(WRDE_SHOWERR), SAME_NAME(WRDE_UNDEF)};
    static const struct translation errors[] = {{0, 0},
                                                SAME_NAME(WRDE_BADCHAR),
                                                SAME_NAME(WRDE_BADVAL),
                                                SAME_NAME(WRDE_CMDSUB),
                                                SAME_NAME(WRDE_NOSPACE),
                                                SAME_NAME(WRDE_SYNTAX)};
    long host;
    if (!flags_to_host(TABLE(options), flags, &host))
        return DARWIN_WRDE_NOSYS;
    users_use_files_only();
    return (int)value_to_darwin(TABLE(errors), wordexp(words, results, (int)host),
                                DARWIN_WRDE_NOSYS);
}
