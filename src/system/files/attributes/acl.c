// Access control lists can be built in memory. No file has one, or can be given one: Linux's have
// no entries that deny, and name no one by UUID.
#include "system/descriptors/descriptors.h"
#include "system/files/attributes/abi.h"
#include "system/files/place.h"

#include <stdlib.h>
#include <string.h>

enum { ALL_PERMISSIONS = 0x103ffe, UUID_SIZE = 16 };

// A list and an entry both start with their flags, since acl_get_flagset_np takes either.
struct acl_entry {
    uint32_t flags, permissions;
    int tag;
    uint8_t qualifier[UUID_SIZE];
};

struct acl {
    uint32_t flags;
    int count, cursor;
    struct acl_entry entries[DARWIN_ACL_MAX_ENTRIES];
};

static void *refuse(int error) {
    errno = error;
    return nullptr;
}

static void *duplicate(const void *original, size_t size) {
    void *copy = original ? malloc(size) : refuse(DARWIN_EINVAL);
    return copy ? memcpy(copy, original, size) : nullptr;
}

static int copy_value(void *to, const void *from, size_t size) {
    if (!to || !from)
        return darwin_fail(DARWIN_EINVAL);
    memmove(to, from, size);
    return 0;
}

struct acl *darwin_acl_init(int count) {
    if (count < 0 || count > DARWIN_ACL_MAX_ENTRIES)
        return refuse(count < 0 ? DARWIN_EINVAL : DARWIN_ENOMEM);
    return duplicate(&(struct acl){.cursor = -1}, sizeof(struct acl));
}

struct acl *darwin_acl_dup(const struct acl *list) { return duplicate(list, sizeof *list); }

int darwin_acl_free(void *object) {
    free(object);
    return 0;
}

int darwin_acl_valid(const struct acl *list) { return list ? 0 : darwin_fail(DARWIN_EINVAL); }

int darwin_acl_create_entry_np(struct acl **handle, struct acl_entry **entry, int index) {
    struct acl *list = *handle;
    if (!list)
        return darwin_fail(DARWIN_EINVAL);
    if (list->count == DARWIN_ACL_MAX_ENTRIES)
        return darwin_fail(DARWIN_ENOMEM);
    if (index == DARWIN_ACL_LAST_ENTRY)
        index = list->count;
    if (index < 0 || index > list->count)
        return darwin_fail(DARWIN_ERANGE);
    *entry = &list->entries[index];
    memmove(*entry + 1, *entry, (list->count++ - index) * sizeof **entry);
    **entry = (struct acl_entry){};
    return 0;
}

int darwin_acl_create_entry(struct acl **handle, struct acl_entry **entry) {
    return darwin_acl_create_entry_np(handle, entry, DARWIN_ACL_LAST_ENTRY);
}

int darwin_acl_delete_entry(struct acl *list, struct acl_entry *entry) {
    if (!list || entry < list->entries || entry >= list->entries + list->count)
        return darwin_fail(DARWIN_EINVAL);
    long index = entry - list->entries;
    memmove(entry, entry + 1, (--list->count - index) * sizeof *entry);
    list->cursor -= list->cursor >= index;
    return 0;
}

int darwin_acl_get_entry(struct acl *list, int index, struct acl_entry **entry) {
    if (list && index == DARWIN_ACL_NEXT_ENTRY)
        index = list->cursor + 1;
    else if (list && index == DARWIN_ACL_LAST_ENTRY)
        index = list->count - 1;
    if (!list || index < 0 || index >= list->count)
        return darwin_fail(DARWIN_EINVAL);
    *entry = &list->entries[list->cursor = index];
    return 0;
}

int darwin_acl_copy_entry(struct acl_entry *to, const struct acl_entry *from) {
    return copy_value(to, from, sizeof *to);
}

int darwin_acl_get_tag_type(const struct acl_entry *entry, int *tag) {
    return copy_value(tag, &entry->tag, sizeof *tag);
}

int darwin_acl_set_tag_type(struct acl_entry *entry, int tag) {
    if (tag != DARWIN_ACL_EXTENDED_ALLOW && tag != DARWIN_ACL_EXTENDED_DENY)
        return darwin_fail(DARWIN_EINVAL);
    entry->tag = tag;
    return 0;
}

void *darwin_acl_get_qualifier(const struct acl_entry *entry) {
    return duplicate(entry->tag ? entry->qualifier : nullptr, UUID_SIZE);
}

int darwin_acl_set_qualifier(struct acl_entry *entry, const void *uuid) {
    return copy_value(entry->tag ? entry->qualifier : nullptr, uuid, UUID_SIZE);
}

// A set of permissions or of flags is a pointer to the word that holds them.
int darwin_acl_get_permset(struct acl_entry *entry, uint32_t **set) {
    *set = &entry->permissions;
    return 0;
}

int darwin_acl_set_permset(struct acl_entry *entry, const uint32_t *set) {
    return copy_value(&entry->permissions, set, sizeof *set);
}

int darwin_acl_get_flagset_np(uint32_t *object, uint32_t **set) {
    return copy_value(set, object ? &object : nullptr, sizeof *set);
}

int darwin_acl_set_flagset_np(uint32_t *object, const uint32_t *set) {
    return copy_value(object, set, sizeof *set);
}

int acl_add_to_set(uint32_t *set, uint32_t members) {
    *set |= members;
    return 0;
}

int acl_remove_from_set(uint32_t *set, uint32_t members) {
    *set &= ~members;
    return 0;
}

int acl_clear_set(uint32_t *set) { return acl_remove_from_set(set, UINT32_MAX); }
int acl_set_has(const uint32_t *set, uint32_t members) { return (*set & members) != 0; }

int darwin_acl_maximal_permset_mask_np(uint64_t *mask) {
    *mask = ALL_PERMISSIONS;
    return 0;
}

int darwin_acl_get_permset_mask_np(const struct acl_entry *entry, uint64_t *mask) {
    *mask = entry->permissions;
    return 0;
}

int darwin_acl_set_permset_mask_np(struct acl_entry *entry, uint64_t mask) {
    if (mask & ~ALL_PERMISSIONS)
        return darwin_fail(DARWIN_EINVAL);
    entry->permissions = mask;
    return 0;
}

// Unless the file was found, errno says why. ENOENT is also Darwin's answer for one without a list.
static struct acl *get_list(bool found, int type) {
    if (type != DARWIN_ACL_TYPE_EXTENDED)
        return refuse(DARWIN_EINVAL);
    return refuse(found ? DARWIN_ENOENT : errno);
}

static int set_list(bool found, int type, const struct acl *list) {
    if (type != DARWIN_ACL_TYPE_EXTENDED || !list)
        return darwin_fail(DARWIN_EINVAL);
    if (!found)
        return -1;
    return list->count ? darwin_fail(DARWIN_ENOTSUP) : 0;
}

struct acl *darwin_acl_get_fd_np(int fd, int type) {
    return get_list(descriptor_is_open(fd), type);
}

struct acl *darwin_acl_get_fd(int fd) { return darwin_acl_get_fd_np(fd, DARWIN_ACL_TYPE_EXTENDED); }

struct acl *darwin_acl_get_file(const char *path, int type) {
    return get_list(darwin_stat(path, &(struct darwin_stat){}) == 0, type);
}

struct acl *darwin_acl_get_link_np(const char *path, int type) {
    return get_list(darwin_lstat(path, &(struct darwin_stat){}) == 0, type);
}

int darwin_acl_set_fd_np(int fd, const struct acl *list, int type) {
    return set_list(descriptor_is_open(fd), type, list);
}

int darwin_acl_set_fd(int fd, const struct acl *list) {
    return darwin_acl_set_fd_np(fd, list, DARWIN_ACL_TYPE_EXTENDED);
}

int darwin_acl_set_file(const char *path, int type, const struct acl *list) {
    return set_list(darwin_stat(path, &(struct darwin_stat){}) == 0, type, list);
}

int darwin_acl_set_link_np(const char *path, int type, const struct acl *list) {
    return set_list(darwin_lstat(path, &(struct darwin_stat){}) == 0, type, list);
}
