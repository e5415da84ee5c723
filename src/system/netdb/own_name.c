// This machine's names. One that does not fit is cut short, and still ends in a null.
#include "system/core/errors.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

int darwin_gethostname(char *name, size_t size) {
    struct utsname host;
    uname(&host);
    snprintf(name, size, "%s", host.nodename);
    return 0;
}

int darwin_getdomainname(char *name, int size) {
    if (size < 0)
        return darwin_fail(DARWIN_EINVAL);
    struct utsname host;
    uname(&host);
    snprintf(name, size, "%s", strcmp(host.domainname, "(none)") == 0 ? "" : host.domainname);
    return 0;
}
