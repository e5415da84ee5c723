#include "system/core/errors.h"
#include "system/users/users.h"

#include <grp.h>
#include <nss.h>
#include <pthread.h>
#include <pwd.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As on Darwin, each thread has a record of its own for each function. It grows until its strings
// fit.
struct record {
    union {
        struct darwin_passwd user;
        struct group group;
    };
    char strings[];
};

enum database { USERS, GROUPS, DATABASE_COUNT };
enum query_kind { BY_NAME, BY_ID, NEXT, QUERY_KIND_COUNT };
static pthread_key_t latest_record[DATABASE_COUNT][QUERY_KIND_COUNT];

static void set_up() {
    __nss_configure_lookup("passwd", "files");
    __nss_configure_lookup("group", "files");
    __nss_configure_lookup("initgroups", "files");
    for (int database = 0; database < DATABASE_COUNT; database++)
        for (int kind = 0; kind < QUERY_KIND_COUNT; kind++)
            pthread_key_create(&latest_record[database][kind], free);
}

void users_use_files_only() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int error = errno;
    pthread_once(&once, set_up);
    errno = error;
}

struct query {
    enum query_kind kind;
    const char *name;
    uint32_t id;
};

static int find_user(struct query query, struct darwin_passwd *user, char *strings, size_t size,
                     bool *found) {
    struct passwd host, *result = nullptr;
    int error = query.kind == BY_NAME ? getpwnam_r(query.name, &host, strings, size, &result)
                : query.kind == BY_ID ? getpwuid_r(query.id, &host, strings, size, &result)
                                      : getpwent_r(&host, strings, size, &result);
    if ((*found = result))
        *user = (struct darwin_passwd){
            .pw_name = host.pw_name,
            .pw_passwd = host.pw_passwd,
            .pw_uid = host.pw_uid,
            .pw_gid = host.pw_gid,
            .pw_class = strchr(host.pw_name, '\0'),
            .pw_gecos = host.pw_gecos,
            .pw_dir = host.pw_dir,
            .pw_shell = host.pw_shell,
        };
    return error;
}

static int find_group(struct query query, struct group *group, char *strings, size_t size,
                      bool *found) {
    struct group *result = nullptr;
    int error = query.kind == BY_NAME ? getgrnam_r(query.name, group, strings, size, &result)
                : query.kind == BY_ID ? getgrgid_r(query.id, group, strings, size, &result)
                                      : getgrent_r(group, strings, size, &result);
    *found = result;
    return error;
}

// Finding nothing is no error, and leaves errno alone.
static int find_into(enum database database, struct query query, void *entry, char *strings,
                     size_t size, void **result) {
    users_use_files_only();
    int error = 0, before = errno;
    bool found = false;
    if (query.kind != BY_NAME || query.name)
        error = database == USERS ? find_user(query, entry, strings, size, &found)
                                  : find_group(query, entry, strings, size, &found);
    *result = found ? entry : nullptr;
    errno = before;
    return error == ENOENT ? 0 : errno_to_darwin(error);
}

// The previous record is freed last, since the query's name may lie in it.
static void *find(enum database database, struct query query) {
    for (size_t size = 1024;; size *= 2) {
        struct record *record = malloc(sizeof *record + size);
        if (!record)
            return nullptr;
        void *result;
        int error = find_into(database, query, record, record->strings, size, &result);
        if (result) {
            free(pthread_getspecific(latest_record[database][query.kind]));
            pthread_setspecific(latest_record[database][query.kind], record);
            return result;
        }
        free(record);
        if (error != DARWIN_ERANGE) {
            errno = error ? error : errno;
            return nullptr;
        }
    }
}

static struct query named(const char *name) { return (struct query){BY_NAME, .name = name}; }
static struct query numbered(uint32_t id) { return (struct query){BY_ID, .id = id}; }

struct darwin_passwd *darwin_getpwnam(const char *name) { return find(USERS, named(name)); }
struct darwin_passwd *darwin_getpwuid(uint32_t id) { return find(USERS, numbered(id)); }
struct darwin_passwd *darwin_getpwent() { return find(USERS, (struct query){NEXT}); }
struct group *darwin_getgrnam(const char *name) { return find(GROUPS, named(name)); }
struct group *darwin_getgrgid(gid_t id) { return find(GROUPS, numbered(id)); }
struct group *darwin_getgrent() { return find(GROUPS, (struct query){NEXT}); }

int darwin_getpwnam_r(const char *name, void *user, char *strings, size_t size, void **result) {
    return find_into(USERS, named(name), user, strings, size, result);
}

int darwin_getpwuid_r(uid_t id, void *user, char *strings, size_t size, void **result) {
    return find_into(USERS, numbered(id), user, strings, size, result);
}

int darwin_getgrnam_r(const char *name, void *group, char *strings, size_t size, void **result) {
    return find_into(GROUPS, named(name), group, strings, size, result);
}

int darwin_getgrgid_r(gid_t id, void *group, char *strings, size_t size, void **result) {
    return find_into(GROUPS, numbered(id), group, strings, size, result);
}

// Closing a database rewinds it, so these also serve as setpwent, setpassent and their like.
int darwin_endpwent() {
    users_use_files_only();
    endpwent();
    return 1;
}

int darwin_endgrent() {
    users_use_files_only();
    endgrent();
    return 1;
}

// Callers keep the names that user_from_uid gives, so each is stored for good. The list only grows,
// so it needs no lock.
static char *stored_name(const char *name) {
    static struct stored {
        struct stored *next;
        char name[];
    } *_Atomic names;
    for (struct stored *each = names; each; each = each->next)
        if (strcmp(each->name, name) == 0)
            return each->name;
    struct stored *added = malloc(sizeof *added + strlen(name) + 1);
    if (!added)
        return nullptr;
    memcpy(added->name, name, strlen(name) + 1);
    added->next = names;
    while (!atomic_compare_exchange_weak(&names, &added->next, added)) {
    }
    return added->name;
}

static char *lasting_name(const char *name, uint32_t id, bool only_if_named) {
    if (name)
        return stored_name(name);
    char number[sizeof "4294967295"];
    snprintf(number, sizeof number, "%u", id);
    return only_if_named ? nullptr : stored_name(number);
}

char *darwin_user_from_uid(uid_t id, int only_if_named) {
    const struct darwin_passwd *user = darwin_getpwuid(id);
    return lasting_name(user ? user->pw_name : nullptr, id, only_if_named);
}

char *darwin_group_from_gid(gid_t id, int only_if_named) {
    const struct group *group = darwin_getgrgid(id);
    return lasting_name(group ? group->gr_name : nullptr, id, only_if_named);
}
