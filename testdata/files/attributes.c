// Extended attributes, attribute lists and access control lists.
#include "fixtures.h"

#include <limits.h>
#include <sys/acl.h>
#include <sys/attr.h>

enum { VREG = 1, VDIR = 2, VLNK = 5 };

static void extended() {
    char text[32] = "";
    CHECK_FAILS(getxattr("tree/a.c", "org.x", nullptr, 0, 0, 0), ENOATTR);
    CHECK_FAILS(setxattr("tree/a.c", "org.x", "red", 3, 0, XATTR_REPLACE), ENOATTR);
    CHECK_EQUAL(setxattr("tree/a.c", "org.x", "red", 3, 0, XATTR_CREATE), 0);
    CHECK_FAILS(setxattr("tree/a.c", "org.x", "red", 3, 0, XATTR_CREATE), EEXIST);
    CHECK_EQUAL(getxattr("tree/a.c", "org.x", text, sizeof text, 0, 0), 3);
    CHECK_STRING(text, "red");
    CHECK_FAILS(getxattr("tree/a.c", "org.x", text, 2, 0, 0), ERANGE);
    CHECK_EQUAL(flistxattr(open("tree/a.c", O_RDONLY), text, sizeof text, 0), 6);
    CHECK_STRING(text, "org.x");
    CHECK_FAILS(listxattr("tree/a.c", text, 5, 0), ERANGE);
    CHECK_EQUAL(listxattr("tree/broken", nullptr, 0, XATTR_NOFOLLOW), 0);
    CHECK_EQUAL(removexattr("tree/a.c", "org.x", 0), 0);
    CHECK_FAILS(removexattr("tree/a.c", "org.x", 0), ENOATTR);
}

static const char *text_of(const void *field) {
    return (const char *)field + ((const attrreference_t *)field)->attr_dataoffset;
}

static void lists() {
    struct attrlist change = {ATTR_BIT_MAP_COUNT, 0, ATTR_CMN_MODTIME | ATTR_CMN_ACCESSMASK};
    struct __attribute__((packed)) {
        struct timespec modified;
        uint32_t mode;
    } values = {{77, 5}, 0600};
    CHECK_EQUAL(setattrlist("tree/b.h", &change, &values, sizeof values, 0), 0);

    struct attrlist request = {ATTR_BIT_MAP_COUNT, 0,
                               ATTR_CMN_NAME | ATTR_CMN_OBJTYPE | ATTR_CMN_MODTIME |
                                   ATTR_CMN_ACCESSMASK | ATTR_CMN_PARENTID | ATTR_CMN_FULLPATH,
                               .fileattr = ATTR_FILE_DATALENGTH};
    struct __attribute__((packed, aligned(4))) {
        uint32_t length;
        attrreference_t name;
        fsobj_type_t type;
        struct timespec modified;
        uint32_t mode;
        uint64_t parent;
        attrreference_t path;
        off_t size;
        char text[PATH_MAX];
    } found;
    CHECK_EQUAL(getattrlist("tree/up/b.h", &request, &found, sizeof found, 0), 0);
    CHECK_STRING(text_of(&found.name), "b.h");
    CHECK_STRING(text_of(&found.path), realpath("tree/b.h", (char[PATH_MAX]){}));
    CHECK(found.type == VREG && found.size == 2 && (found.mode & ALLPERMS) == 0600);
    CHECK(found.modified.tv_sec == 77 && found.parent == status_of("tree").st_ino);
    CHECK_EQUAL(getattrlist("tree/up", &request, &found, 16, FSOPT_NOFOLLOW), 0);
    CHECK(found.length == 16 && found.type == VLNK);

    struct attrlist volume = {ATTR_BIT_MAP_COUNT, .volattr = ATTR_VOL_INFO | ATTR_VOL_CAPABILITIES};
    struct {
        uint32_t length;
        vol_capabilities_attr_t can;
    } capabilities;
    CHECK_EQUAL(getattrlist("/", &volume, &capabilities, sizeof capabilities, 0), 0);
    CHECK(capabilities.can.capabilities[VOL_CAPABILITIES_FORMAT] & VOL_CAP_FMT_CASE_SENSITIVE);
}

static void bulk() {
    struct attrlist request = {ATTR_BIT_MAP_COUNT, 0, ATTR_BULK_REQUIRED | ATTR_CMN_OBJTYPE,
                               .fileattr = ATTR_FILE_TOTALSIZE};
    struct __attribute__((packed, aligned(4))) record {
        uint32_t length;
        attribute_set_t returned;
        attrreference_t name;
        fsobj_type_t type;
        off_t size;
    };
    uint64_t buffer[16];
    int fd = open("tree", O_RDONLY), total = 0, count;
    CHECK_FAILS(getattrlistbulk(fd, &request, buffer, 8, 0), ERANGE);
    while ((count = getattrlistbulk(fd, &request, buffer, sizeof buffer, 0)) > 0) {
        for (struct record *record = (void *)buffer; count--; total++) {
            struct stat status;
            CHECK_EQUAL(fstatat(fd, text_of(&record->name), &status, AT_SYMLINK_NOFOLLOW), 0);
            CHECK_EQUAL(record->returned.fileattr, record->type == VDIR ? 0 : ATTR_FILE_TOTALSIZE);
            CHECK(record->type == VDIR || record->size == status.st_size);
            record = (void *)((char *)record + record->length);
        }
    }
    CHECK(count == 0 && total == 5);
}

static void access_control() {
    acl_t list = acl_init(1);
    acl_entry_t entry;
    acl_permset_t permissions;
    acl_permset_mask_t mask;
    CHECK(!acl_get_file("tree", ACL_TYPE_EXTENDED) && errno == ENOENT);
    CHECK_EQUAL(acl_set_file("tree", ACL_TYPE_EXTENDED, list), 0);
    CHECK_EQUAL(acl_create_entry(&list, &entry), 0);
    CHECK_EQUAL(acl_set_tag_type(entry, ACL_EXTENDED_DENY) | acl_get_permset(entry, &permissions),
                0);
    CHECK_EQUAL(acl_add_perm(permissions, ACL_DELETE), 0);
    acl_t copy = acl_dup(list);
    CHECK_EQUAL(acl_get_entry(copy, ACL_FIRST_ENTRY, &entry), 0);
    CHECK(acl_get_permset_mask_np(entry, &mask) == 0 && mask == ACL_DELETE);
    CHECK_FAILS(acl_get_entry(copy, ACL_NEXT_ENTRY, &entry), EINVAL);
    CHECK_EQUAL(acl_free(copy) | acl_free(list), 0);
}

static void security() {
    struct stat status;
    mode_t mode;
    filesec_t found = filesec_init();
    CHECK_FAILS(filesec_get_property(found, FILESEC_MODE, &mode), ENOENT);
    CHECK_EQUAL(statx_np("tree/b.h", &status, found), 0);
    CHECK(filesec_get_property(found, FILESEC_MODE, &mode) == 0 && mode == status.st_mode);
    CHECK_EQUAL(filesec_set_property(found, FILESEC_MODE, &(mode_t){0640}), 0);
    CHECK_EQUAL(chmodx_np("tree/a.c", found), 0);
    CHECK_EQUAL(status_of("tree/a.c").st_mode, S_IFREG | 0640);
    filesec_free(found);
}

int main() {
    make_tree();
    extended();
    lists();
    bulk();
    access_control();
    security();
}
