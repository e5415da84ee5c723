#include "system/files/attributes/attrlist.h"

#include "system/core/translate.h"

#include <string.h>
#include <sys/stat.h>

enum group { CMN, VOL, DIR, FILE, CMNEXT, GROUP_COUNT };

enum form {
    PLAIN,
    TEXT,         // an array of characters
    TEXT_POINTER, // a pointer to one
    ZEROS,        // what a file that has none of it gives
    UNKNOWN,      // the host does not record it
};

struct attribute {
    uint32_t bit;
    uint8_t group, form;
    uint16_t offset, size;
};

#define VALUE(group, name, member, form) \
    {DARWIN_ATTR_##group##_##name, group, form, offsetof(struct attribute_values, member), \
     (form) == PLAIN ? sizeof((struct attribute_values *)0)->member \
                     : sizeof(struct darwin_attrreference)}
#define FILLER(group, name, size, form) {DARWIN_ATTR_##group##_##name, group, form, 0, size}

// In the order of getattrlist(2).
static const struct attribute attributes[] = {
    FILLER(CMN, ERROR, 4, ZEROS),
    VALUE(CMN, NAME, name, TEXT_POINTER),
    VALUE(CMN, DEVID, status.st_dev, PLAIN),
    VALUE(CMN, FSID, volume.f_fsid, PLAIN),
    VALUE(CMN, OBJTYPE, type, PLAIN),
    FILLER(CMN, OBJTAG, 4, ZEROS),
    VALUE(CMN, OBJID, status.st_ino, PLAIN),
    VALUE(CMN, OBJPERMANENTID, status.st_ino, PLAIN),
    VALUE(CMN, PAROBJID, parent, PLAIN),
    FILLER(CMN, SCRIPT, 4, UNKNOWN),
    VALUE(CMN, CRTIME, status.st_birthtimespec, PLAIN),
    VALUE(CMN, MODTIME, status.st_mtimespec, PLAIN),
    VALUE(CMN, CHGTIME, status.st_ctimespec, PLAIN),
    VALUE(CMN, ACCTIME, status.st_atimespec, PLAIN),
    FILLER(CMN, BKUPTIME, 16, ZEROS),
    VALUE(CMN, FNDRINFO, finder_info, PLAIN),
    VALUE(CMN, OWNERID, status.st_uid, PLAIN),
    VALUE(CMN, GRPID, status.st_gid, PLAIN),
    VALUE(CMN, ACCESSMASK, mode, PLAIN),
    VALUE(CMN, FLAGS, status.st_flags, PLAIN),
    FILLER(CMN, GEN_COUNT, 4, UNKNOWN),
    FILLER(CMN, DOCUMENT_ID, 4, UNKNOWN),
    VALUE(CMN, USERACCESS, user_access, PLAIN),
    FILLER(CMN, EXTENDED_SECURITY, 8, ZEROS),
    FILLER(CMN, UUID, 16, ZEROS),
    FILLER(CMN, GRPUUID, 16, ZEROS),
    VALUE(CMN, FILEID, status.st_ino, PLAIN),
    VALUE(CMN, PARENTID, parent, PLAIN),
    VALUE(CMN, FULLPATH, path, TEXT),
    FILLER(CMN, ADDEDTIME, 16, UNKNOWN),
    FILLER(CMN, DATA_PROTECT_FLAGS, 4, UNKNOWN),

    VALUE(VOL, FSTYPE, volume.f_type, PLAIN),
    VALUE(VOL, SIZE, volume_size, PLAIN),
    VALUE(VOL, SPACEFREE, volume_free, PLAIN),
    VALUE(VOL, SPACEAVAIL, volume_available, PLAIN),
    VALUE(VOL, SPACEUSED, volume_used, PLAIN),
    VALUE(VOL, MINALLOCATION, volume_block, PLAIN),
    VALUE(VOL, ALLOCATIONCLUMP, volume_block, PLAIN),
    VALUE(VOL, IOBLOCKSIZE, volume.f_iosize, PLAIN),
    VALUE(VOL, OBJCOUNT, volume_objects, PLAIN),
    VALUE(VOL, MAXOBJCOUNT, volume_max_objects, PLAIN),
    VALUE(VOL, MOUNTPOINT, volume.f_mntonname, TEXT),
    VALUE(VOL, NAME, volume_name, TEXT_POINTER),
    VALUE(VOL, MOUNTFLAGS, volume.f_flags, PLAIN),
    VALUE(VOL, MOUNTEDDEVICE, volume.f_mntfromname, TEXT),
    VALUE(VOL, CAPABILITIES, capabilities, PLAIN),
    VALUE(VOL, FSTYPENAME, volume.f_fstypename, TEXT),

    VALUE(DIR, LINKCOUNT, links, PLAIN),
    VALUE(DIR, ENTRYCOUNT, entry_count, PLAIN),
    VALUE(DIR, MOUNTSTATUS, is_mount_point, PLAIN),
    VALUE(DIR, ALLOCSIZE, allocated, PLAIN),
    VALUE(DIR, IOBLOCKSIZE, status.st_blksize, PLAIN),
    VALUE(DIR, DATALENGTH, status.st_size, PLAIN),

    VALUE(FILE, LINKCOUNT, links, PLAIN),
    VALUE(FILE, TOTALSIZE, status.st_size, PLAIN),
    VALUE(FILE, ALLOCSIZE, allocated, PLAIN),
    VALUE(FILE, IOBLOCKSIZE, status.st_blksize, PLAIN),
    VALUE(FILE, DEVTYPE, status.st_rdev, PLAIN),
    VALUE(FILE, DATALENGTH, status.st_size, PLAIN),
    VALUE(FILE, DATAALLOCSIZE, allocated, PLAIN),
    FILLER(FILE, RSRCLENGTH, 8, ZEROS),
    FILLER(FILE, RSRCALLOCSIZE, 8, ZEROS),

    VALUE(CMNEXT, LINKID, status.st_ino, PLAIN),
    VALUE(CMNEXT, NOFIRMLINKPATH, path, TEXT),
    VALUE(CMNEXT, REALDEVID, status.st_dev, PLAIN),
    VALUE(CMNEXT, REALFSID, volume.f_fsid, PLAIN),
};

// Text follows all the fixed parts, each of which says where its text lies.
struct packer {
    char *fixed, *text;
};

static void pack_one(struct packer *packer, const struct attribute *attribute,
                     const struct attribute_values *values) {
    const char *value = (const char *)values + attribute->offset;
    if (attribute->form == PLAIN) {
        memcpy(packer->fixed, value, attribute->size);
    } else if (attribute->form == TEXT || attribute->form == TEXT_POINTER) {
        const char *text = attribute->form == TEXT ? value : *(const char *const *)value;
        struct darwin_attrreference reference = {(int32_t)(packer->text - packer->fixed),
                                                 strlen(text) + 1};
        size_t padded = (reference.attr_length + 3) & ~3U;
        memcpy(packer->fixed, &reference, sizeof reference);
        strncpy(packer->text, text, padded);
        packer->text += padded;
    } else {
        memset(packer->fixed, 0, attribute->size);
    }
    packer->fixed += attribute->size;
}

size_t pack_attributes(const struct darwin_attrlist *request, unsigned options,
                       const struct attribute_values *values, char packed[MAX_PACKED_SIZE]) {
    bool is_directory = S_ISDIR(values->status.st_mode);
    bool lists_returned = request->commonattr & DARWIN_ATTR_CMN_RETURNED_ATTRS;
    bool packs_unknown = options & DARWIN_FSOPT_PACK_INVAL_ATTRS;
    const uint32_t wanted[GROUP_COUNT] = {request->commonattr, request->volattr,
                                          is_directory ? request->dirattr : 0,
                                          is_directory ? 0 : request->fileattr, request->forkattr};
    uint32_t returned[GROUP_COUNT] = {wanted[CMN] & DARWIN_ATTR_CMN_RETURNED_ATTRS,
                                      wanted[VOL] & DARWIN_ATTR_VOL_INFO};
    uint32_t included[GROUP_COUNT] = {returned[CMN], returned[VOL]};
    size_t header_size = sizeof(uint32_t) + (lists_returned ? sizeof returned : 0), fixed_size = 0;
    for (const struct attribute *each = attributes; each < attributes + COUNT_OF(attributes);
         each++) {
        if (!(wanted[each->group] & each->bit) || (each->form == UNKNOWN && !packs_unknown))
            continue;
        included[each->group] |= each->bit;
        returned[each->group] |= each->form == UNKNOWN ? 0 : each->bit;
        fixed_size += each->size;
    }
    bool may_leave_out = lists_returned && !packs_unknown;
    if ((packs_unknown && !lists_returned) ||
        (!may_leave_out && memcmp(included, wanted, sizeof wanted) != 0))
        return 0;

    struct packer packer = {packed + header_size, packed + header_size + fixed_size};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (included[attributes[i].group] & attributes[i].bit)
            pack_one(&packer, &attributes[i], values);
    uint32_t size = packer.text - packed;
    memcpy(mempcpy(packed, &size, sizeof size), returned, header_size - sizeof size);
    return size;
}
