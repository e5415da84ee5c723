// Who is logged in: utmpx, on the host's records, and the process's login name.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/users/users.h"

#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <utmpx.h>

static const struct translation record_types[] = {
    SAME_NAME(EMPTY),         SAME_NAME(RUN_LVL),      SAME_NAME(BOOT_TIME),
    SAME_NAME(OLD_TIME),      SAME_NAME(NEW_TIME),     SAME_NAME(INIT_PROCESS),
    SAME_NAME(LOGIN_PROCESS), SAME_NAME(USER_PROCESS), SAME_NAME(DEAD_PROCESS),
    SAME_NAME(ACCOUNTING),
};

// No field is longer on the host than on Darwin.
#define COPY_TEXT(to, from, field) \
    memcpy((to)->field, (from)->field, sizeof((struct utmpx *)0)->field)
#define COPY_RECORD(to, from) \
    (COPY_TEXT(to, from, ut_user), COPY_TEXT(to, from, ut_id), COPY_TEXT(to, from, ut_line), \
     COPY_TEXT(to, from, ut_host), (to)->ut_pid = (from)->ut_pid, \
     (to)->ut_tv.tv_sec = (from)->ut_tv.tv_sec, (to)->ut_tv.tv_usec = (from)->ut_tv.tv_usec)

static struct darwin_utmpx *record_to_darwin(struct utmpx *host) {
    static struct darwin_utmpx record;
    if (!darwin_pointer_result(host))
        return nullptr;
    record = (struct darwin_utmpx){
        .ut_type = (int16_t)value_to_darwin(TABLE(record_types), host->ut_type, DARWIN_EMPTY)};
    COPY_RECORD(&record, host);
    return &record;
}

static struct darwin_utmpx *call_host(struct utmpx *function(const struct utmpx *),
                                      const struct darwin_utmpx *record) {
    struct utmpx host = {.ut_type = (short)value_to_host(TABLE(record_types), record->ut_type, -1)};
    if (host.ut_type < 0) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    COPY_RECORD(&host, record);
    return record_to_darwin(function(&host));
}

struct darwin_utmpx *darwin_getutxent() { return record_to_darwin(getutxent()); }

struct darwin_utmpx *darwin_getutxid(const struct darwin_utmpx *record) {
    return call_host(getutxid, record);
}

struct darwin_utmpx *darwin_getutxline(const struct darwin_utmpx *record) {
    return call_host(getutxline, record);
}

struct darwin_utmpx *darwin_pututxline(const struct darwin_utmpx *record) {
    return call_host(pututxline, record);
}

// Returns 1 for success, and insists on a name that ends in x.
int darwin_utmpxname(const char *path) {
    const char *last = strrchr(path, 'x');
    return last && !last[1] && utmpxname(path) == 0;
}

// Every Darwin process has a login name. Where Linux records none, it is the real user's.
int darwin_getlogin_r(char *name, size_t size) {
    users_use_files_only();
    int error = getlogin_r(name, size);
    if (error == 0 || error == ERANGE)
        return error;
    struct passwd user, *found;
    char strings[4096];
    if (getpwuid_r(getuid(), &user, strings, sizeof strings, &found) != 0 || !found)
        return DARWIN_ENOENT;
    return (size_t)snprintf(name, size, "%s", user.pw_name) < size ? 0 : DARWIN_ERANGE;
}

char *darwin_getlogin() {
    static char name[256];
    int error = darwin_getlogin_r(name, sizeof name);
    if (error)
        errno = error;
    return error ? nullptr : name;
}
