#include "check.h"

#include <grp.h>
#include <pwd.h>
#include <uuid/uuid.h>

// The SDK lacks membership.h.
int mbr_uid_to_uuid(uid_t, uuid_t);
int mbr_gid_to_uuid(gid_t, uuid_t);
int mbr_uuid_to_id(const uuid_t, id_t *, int *);
int mbr_check_membership(const uuid_t, const uuid_t, int *);
int getgrouplist_2(const char *, gid_t, gid_t **);

int main() {
    uuid_t user, group, other;
    uuid_string_t text;
    CHECK(mbr_uid_to_uuid(0, user) == 0 && mbr_gid_to_uuid(0, group) == 0);
    uuid_unparse(user, text);
    CHECK_STRING(text, "FFFFEEEE-DDDD-CCCC-BBBB-AAAA00000000");
    mbr_gid_to_uuid(0x123456, other);
    uuid_unparse(other, text);
    CHECK_STRING(text, "ABCDEFAB-CDEF-ABCD-EFAB-CDEF00123456");

    id_t id;
    int type, is_member;
    CHECK(mbr_uuid_to_id(other, &id, &type) == 0 && id == 0x123456 && type == 1);
    CHECK_EQUAL(mbr_uuid_to_id((uuid_t){1}, &id, &type), ENOENT);
    CHECK(mbr_check_membership(user, group, &is_member) == 0 && is_member);
    CHECK(mbr_check_membership(user, other, &is_member) == 0 && !is_member);

    CHECK_STRING(getpwuuid(user)->pw_name, "root");
    CHECK(getgruuid(group)->gr_gid == 0 && !getgruuid(user));
    struct group record, *found;
    char strings[4096];
    CHECK(getgruuid_r(group, &record, strings, sizeof strings, &found) == 0 && found == &record);
    gid_t *groups;
    CHECK(getgrouplist_2("root", 77, &groups) >= 1 && groups[0] == 77);
}
