// Users and groups, from /etc/passwd and /etc/group.
#pragma once

#include "system/users/abi.h"

#include <grp.h>
#include <sys/types.h>

// The record lasts until the thread's next call of the same function.
struct darwin_passwd *darwin_getpwuid(uint32_t id);
struct darwin_passwd *darwin_getpwnam(const char *name);
struct group *darwin_getgrgid(gid_t id);

int darwin_getpwuid_r(uid_t id, void *user, char *strings, size_t size, void **result);
int darwin_getgrgid_r(gid_t id, void *group, char *strings, size_t size, void **result);

// Call before any host function that looks up a user or a group: other sources than the files are
// modules, which a static glibc cannot load.
void users_use_files_only();
