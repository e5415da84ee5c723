// User and group ids, where Darwin's rules differ from Linux's.
#include "system/core/errors.h"
#include "system/process/process.h"

#include <grp.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

// On Darwin the effective group is the first of the list.
static int list_groups(int capacity, gid_t *groups, int limit) {
    int host_count = getgroups(0, nullptr);
    gid_t *host = malloc((host_count + 1) * sizeof *host);
    if (!host)
        return darwin_fail(DARWIN_ENOMEM);
    gid_t effective = host[0] = getegid();
    host_count = getgroups(host_count, host + 1);
    int count = 1;
    for (int i = 1; i <= host_count && count < limit; i++)
        if (host[i] != effective)
            host[count++] = host[i];
    for (int i = 0; i < count && count <= capacity; i++)
        groups[i] = host[i];
    free(host);
    return capacity == 0 || count <= capacity ? count : darwin_fail(DARWIN_EINVAL);
}

int darwin_getgroups(int capacity, gid_t *groups) {
    return list_groups(capacity, groups, DARWIN_GROUP_LIMIT);
}
int darwin_getgroups_unlimited(int capacity, gid_t *groups) {
    return list_groups(capacity, groups, INT_MAX);
}

int darwin_setgroups(int count, const gid_t *groups) {
    if ((unsigned)count > DARWIN_GROUP_LIMIT)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(setgroups(count, groups));
}

int darwin_setruid(uid_t user) { return darwin_result(setreuid(user, -1)); }
int darwin_setrgid(gid_t group) { return darwin_result(setregid(group, -1)); }

// Also true once the process has changed its ids.
int darwin_issetugid() {
    return getauxval(AT_SECURE) || getuid() != getauxval(AT_UID) ||
           geteuid() != getauxval(AT_EUID) || getgid() != getauxval(AT_GID) ||
           getegid() != getauxval(AT_EGID);
}

pid_t darwin_setpgrp() {
    return setpgid(0, 0) == 0 || getpgrp() == getpid() ? getpgrp() : darwin_fail_from_host();
}
