// flags: -licucore
// ICU has its data inside, and no version in its names. The SDK has no headers for it.
#include "check.h"

#include <stdint.h>

void *ucol_open(const char *locale, int *status);
int ucol_strcollUTF8(void *collator, const char *, int32_t, const char *, int32_t, int *status);
int32_t ucal_getHostTimeZone(uint16_t *name, int32_t capacity, int *status);

static int compare_in(const char *locale, const char *one, const char *other) {
    int status = 0,
        order = ucol_strcollUTF8(ucol_open(locale, &status), one, -1, other, -1, &status);
    CHECK(status <= 0);
    return order;
}

int main() {
    CHECK_EQUAL(compare_in("de", "ä", "z"), -1);
    CHECK_EQUAL(compare_in("sv", "ä", "z"), 1);

    uint16_t zone[32];
    int status = 0;
    setenv("TZ", "Asia/Tokyo", 1);
    CHECK_EQUAL(ucal_getHostTimeZone(zone, 32, &status), 10);
    CHECK(memcmp(zone, u"Asia/Tokyo", 20) == 0);
}
