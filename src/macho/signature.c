#include "macho/signature.h"

#include <stdio.h>

constexpr uint32_t EMBEDDED_SIGNATURE_MAGIC = 0xfade0cc0;

struct bytes signature_blob(struct bytes signature, uint32_t slot) {
    struct reader index = reader_at(signature, 0);
    if (read_big_endian(&index, 4) != EMBEDDED_SIGNATURE_MAGIC)
        return (struct bytes){};
    read_big_endian(&index, 4); // length
    for (uint32_t count = read_big_endian(&index, 4); count && !index.overrun; count--) {
        uint32_t type = read_big_endian(&index, 4);
        uint64_t offset = read_big_endian(&index, 4);
        struct reader blob = reader_at(signature, offset + 4);
        uint32_t length = read_big_endian(&blob, 4);
        if (type == slot && range_fits(offset, length, signature.size))
            return (struct bytes){signature.start + offset, length};
    }
    return (struct bytes){};
}

uint32_t signature_flags(struct bytes signature) {
    enum { FLAGS_OFFSET = 12 };
    struct bytes directory = signature_blob(signature, SIGNATURE_CODE_DIRECTORY);
    if (!directory.size)
        return 0;
    struct reader reader = reader_at(directory, FLAGS_OFFSET);
    return read_big_endian(&reader, 4);
}

// Entitlements are a flat property list, in which a granted key is followed by <true/>.
bool signature_grants(struct bytes signature, const char *entitlement) {
    struct bytes list = signature_blob(signature, SIGNATURE_ENTITLEMENTS);
    char key[256];
    size_t length = (size_t)snprintf(key, sizeof key, "<key>%s</key>", entitlement);
    const uint8_t *found =
        list.size && length < sizeof key ? memmem(list.start, list.size, key, length) : nullptr;
    if (!found)
        return false;
    const uint8_t *end = list.start + list.size;
    const uint8_t *value = memchr(found + length, '<', (size_t)(end - found) - length);
    return value && end - value >= 5 && memcmp(value, "<true", 5) == 0;
}

const char *signature_team(struct bytes signature) {
    enum { VERSION_OFFSET = 8, TEAM_OFFSET = 48, FIRST_VERSION_WITH_TEAM = 0x20200 };
    struct bytes directory = signature_blob(signature, SIGNATURE_CODE_DIRECTORY);
    if (!directory.size)
        return "";
    struct reader version = reader_at(directory, VERSION_OFFSET);
    struct reader field = reader_at(directory, TEAM_OFFSET);
    uint32_t offset = read_big_endian(&field, 4);
    struct reader team = reader_at(directory, offset);
    return offset && read_big_endian(&version, 4) >= FIRST_VERSION_WITH_TEAM ? read_string(&team)
                                                                             : "";
}

// codesign leaves an empty blob where the certificates would be.
bool signature_is_ad_hoc(struct bytes signature) {
    enum { CERTIFICATES = 0x10000, EMPTY_BLOB_SIZE = 8 };
    return signature_flags(signature) & CS_ADHOC &&
           signature_blob(signature, CERTIFICATES).size <= EMPTY_BLOB_SIZE;
}
