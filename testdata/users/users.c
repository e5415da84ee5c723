#include "check.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>
#include <utmpx.h>

enum { UNLISTED = 1234567 };

static void users() {
    struct passwd *root = getpwuid(0), entry, *result;
    CHECK_STRING(root->pw_name, "root");
    CHECK(root->pw_dir[0] == '/' && root->pw_shell[0] == '/' && !*root->pw_class);
    CHECK_EQUAL(getpwnam(root->pw_name)->pw_uid, 0);
    errno = 0;
    CHECK(!getpwuid(UNLISTED) && !getpwnam("no such user") && errno == 0);

    char strings[1024];
    CHECK(getpwnam_r("root", &entry, strings, sizeof strings, &result) == 0 && result == &entry);
    CHECK(getpwuid_r(0, &entry, strings, 4, &result) == ERANGE && !result);
    CHECK(getpwuid_r(UNLISTED, &entry, strings, sizeof strings, &result) == 0 && !result);

    uid_t first = getpwent()->pw_uid;
    while (getpwent())
        continue;
    setpwent();
    CHECK_EQUAL(getpwent()->pw_uid, first);
    endpwent();

    const char *name = user_from_uid(0, 0);
    CHECK_STRING(user_from_uid(UNLISTED, 0), "1234567");
    CHECK(!user_from_uid(UNLISTED, 1));
    CHECK_STRING(name, "root");
    CHECK(!getpwuid(getuid()) || getlogin());
    CHECK_EQUAL(getusershell()[0], '/');
}

// Each function has a result of its own.
static void results() {
    const struct passwd *by_name = getpwnam("root"), *by_id = getpwuid(0), *listed = getpwent();
    const struct group *group = getgrgid(0), *same_group = getgrnam(group->gr_name);
    CHECK(by_name != by_id && by_name != listed && by_id != listed && group != same_group);
    CHECK_STRING(by_name->pw_name, "root");
    CHECK_STRING(by_id->pw_name, "root");
    CHECK_STRING(group->gr_name, same_group->gr_name);
    endpwent();
}

static void groups() {
    CHECK_EQUAL(getgrnam(group_from_gid(0, 1))->gr_gid, 0);
    CHECK(!getgrgid(UNLISTED));
    int list[64], count = 64;
    CHECK_EQUAL(getgrouplist("no such user", 42, list, &count), 0);
    CHECK(count == 1 && list[0] == 42);
    count = 0;
    CHECK_EQUAL(getgrouplist("root", 0, list, &count), -1);
}

static void logins() {
    close(creat("utmpx", 0600));
    CHECK_EQUAL(utmpxname("utmpx"), 1);
    struct utmpx login = {"ada", "t1", "ttys001", 77, USER_PROCESS, {5, 6}, "remote"};
    CHECK(pututxline(&login));
    setutxent();
    const struct utmpx *found = getutxline(&login);
    CHECK(found && found->ut_pid == 77 && found->ut_type == USER_PROCESS &&
          found->ut_tv.tv_usec == 6);
    CHECK_STRING(found->ut_host, "remote");
    CHECK(!getutxent());
    endutxent();
}

int main() {
    users();
    results();
    groups();
    logins();
}
