// Darwin's records of users and logins. struct group is the same as Linux's.
// sdk: pwd.h utmpx.h
#pragma once

#include "system/time/abi.h"

#include <stdint.h>

struct darwin_passwd {
    char *pw_name, *pw_passwd;
    uint32_t pw_uid, pw_gid;
    int64_t pw_change;
    char *pw_class, *pw_gecos, *pw_dir, *pw_shell;
    int64_t pw_expire;
};

enum {
    DARWIN_EMPTY = 0,
    DARWIN_RUN_LVL = 1,
    DARWIN_BOOT_TIME = 2,
    DARWIN_OLD_TIME = 3,
    DARWIN_NEW_TIME = 4,
    DARWIN_INIT_PROCESS = 5,
    DARWIN_LOGIN_PROCESS = 6,
    DARWIN_USER_PROCESS = 7,
    DARWIN_DEAD_PROCESS = 8,
    DARWIN_ACCOUNTING = 9,
};

struct darwin_utmpx {
    char ut_user[256], ut_id[4], ut_line[32];
    int32_t ut_pid;
    int16_t ut_type;
    struct darwin_timeval ut_tv;
    char ut_host[256];
    uint32_t ut_pad[16];
};
