// Asking what may be done with a file.
#include "system/core/translate.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <unistd.h>

// Darwin's finer rights, from bit 9 on, in terms of the three that Linux has. Reading attributes
// and permissions needs none.
static const struct translation access_rights[] = {
    {R_OK, R_OK},    {W_OK, W_OK},    {X_OK, X_OK},    {1 << 9, R_OK},  {1 << 10, W_OK},
    {1 << 11, X_OK}, {1 << 13, W_OK}, {1 << 14, W_OK}, {1 << 15, F_OK}, {1 << 16, W_OK},
    {1 << 17, R_OK}, {1 << 18, W_OK}, {1 << 19, F_OK},
};

int darwin_faccessat(int directory, const char *path, int mode, int flags) {
    long rights;
    if ((flags & ~(NOFOLLOW_FLAGS | DARWIN_AT_EACCESS)) ||
        !flags_to_host(TABLE(access_rights), mode, &rights))
        return darwin_fail(DARWIN_EINVAL);
    struct place place;
    if (!find_place(&place, directory, path, flags))
        return -1;
    int host = place.nofollow | (flags & DARWIN_AT_EACCESS ? AT_EACCESS : 0);
    return leave_place(&place, faccessat(place.directory, place.path, (int)rights, host));
}

int darwin_access(const char *path, int mode) {
    return darwin_faccessat(DARWIN_AT_FDCWD, path, mode, 0);
}
