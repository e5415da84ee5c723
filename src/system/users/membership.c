// Who is in which group, and membership.h. Every user and group has the UUID that macOS makes up
// for one with no directory record: a fixed prefix, then the number.
#include "system/core/errors.h"
#include "system/users/users.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum id_type { ID_TYPE_UID, ID_TYPE_GID };

struct [[gnu::packed]] identity {
    [[gnu::nonstring]] uint8_t prefix[12];
    uint32_t big_endian_id;
};

static const struct identity templates[] = {
    [ID_TYPE_UID] = {"\xff\xff\xee\xee\xdd\xdd\xcc\xcc\xbb\xbb\xaa\xaa"},
    [ID_TYPE_GID] = {"\xab\xcd\xef\xab\xcd\xef\xab\xcd\xef\xab\xcd\xef"},
};

static int make_identity(enum id_type type, uint32_t id, struct identity *uuid) {
    *uuid = templates[type];
    uuid->big_endian_id = htobe32(id);
    return 0;
}

static bool has_type(const struct identity *uuid, enum id_type type) {
    return memcmp(uuid->prefix, templates[type].prefix, sizeof uuid->prefix) == 0;
}

static uint32_t id_of(const struct identity *uuid) { return be32toh(uuid->big_endian_id); }

int darwin_mbr_uid_to_uuid(uint32_t id, struct identity *uuid) {
    return make_identity(ID_TYPE_UID, id, uuid);
}

int darwin_mbr_gid_to_uuid(uint32_t id, struct identity *uuid) {
    return make_identity(ID_TYPE_GID, id, uuid);
}

int darwin_mbr_uuid_to_id(const struct identity *uuid, uint32_t *id, int *type) {
    if (!has_type(uuid, ID_TYPE_UID) && !has_type(uuid, ID_TYPE_GID))
        return DARWIN_ENOENT;
    *id = id_of(uuid);
    *type = has_type(uuid, ID_TYPE_UID) ? ID_TYPE_UID : ID_TYPE_GID;
    return 0;
}

struct darwin_passwd *darwin_getpwuuid(const struct identity *uuid) {
    return has_type(uuid, ID_TYPE_UID) ? darwin_getpwuid(id_of(uuid)) : nullptr;
}

struct group *darwin_getgruuid(const struct identity *uuid) {
    return has_type(uuid, ID_TYPE_GID) ? darwin_getgrgid(id_of(uuid)) : nullptr;
}

int darwin_getpwuuid_r(const struct identity *uuid, void *user, char *strings, size_t size,
                       void **result) {
    *result = nullptr;
    return has_type(uuid, ID_TYPE_UID) ? darwin_getpwuid_r(id_of(uuid), user, strings, size, result)
                                       : 0;
}

int darwin_getgruuid_r(const struct identity *uuid, void *group, char *strings, size_t size,
                       void **result) {
    *result = nullptr;
    return has_type(uuid, ID_TYPE_GID)
               ? darwin_getgrgid_r(id_of(uuid), group, strings, size, result)
               : 0;
}

// Darwin returns 0, and counts only the groups that fitted.
int darwin_getgrouplist(const char *name, gid_t base, gid_t *groups, int *count) {
    users_use_files_only();
    int needed = *count;
    if (getgrouplist(name, base, groups, &needed) < 0)
        return -1;
    *count = needed;
    return 0;
}

int darwin_initgroups(const char *name, gid_t base) {
    users_use_files_only();
    return darwin_result(initgroups(name, base));
}

// Returns how many groups there are, in memory from malloc.
int darwin_getgrouplist_2(const char *name, gid_t base, gid_t **groups) {
    users_use_files_only();
    for (int room = 0, count = 1; count > room;) {
        room = count;
        *groups = malloc(room * sizeof **groups);
        if (*groups && getgrouplist(name, base, *groups, &count) >= 0)
            return count;
        free(*groups);
    }
    return -1;
}

int darwin_mbr_check_membership(const struct identity *user, const struct identity *group,
                                int *is_member) {
    struct darwin_passwd record;
    char strings[4096];
    void *found;
    if (darwin_getpwuuid_r(user, &record, strings, sizeof strings, &found) != 0 || !found)
        return DARWIN_ENOENT;
    gid_t *groups;
    int count = darwin_getgrouplist_2(record.pw_name, record.pw_gid, &groups);
    if (count < 0)
        return DARWIN_EIO;
    *is_member = false;
    for (int i = 0; i < count; i++)
        *is_member |= has_type(group, ID_TYPE_GID) && groups[i] == id_of(group);
    free(groups);
    return 0;
}
