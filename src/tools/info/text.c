#include "tools/info/text.h"

#include <stdio.h>
#include <string.h>

struct short_text version_text(uint32_t version) {
    struct short_text result;
    int length = sprintf(result.text, "%u.%u", version >> 16, version >> 8 & 0xff);
    if (version & 0xff)
        sprintf(result.text + length, ".%u", version & 0xff);
    return result;
}

struct short_text name_text(const char name[static 16]) {
    struct short_text result = {};
    memcpy(result.text, name, 16);
    return result;
}
