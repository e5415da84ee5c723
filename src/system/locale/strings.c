// The functions on wide strings that the host lacks, and comparisons that ignore case.
#include "system/locale/locale.h"

#include <string.h>
#include <sys/param.h>
#include <wchar.h>

size_t darwin_wcslcpy(wchar_t *out, const wchar_t *text, size_t room) {
    size_t length = wcslen(text);
    if (room > 0)
        *wmempcpy(out, text, MIN(length, room - 1)) = 0;
    return length;
}

size_t darwin_wcslcat(wchar_t *out, const wchar_t *text, size_t room) {
    size_t used = wcsnlen(out, room);
    return used + darwin_wcslcpy(out + used, text, room - used);
}

static int compare_folded(int left, int right, struct locale *locale) {
    return darwin____tolower_l(left, locale) - darwin____tolower_l(right, locale);
}

int darwin_wcsncasecmp_l(const darwin_wchar_t *left, const darwin_wchar_t *right, size_t count,
                         struct locale *locale) {
    for (size_t i = 0; i < count; i++) {
        int order = compare_folded(left[i], right[i], locale);
        if (order != 0 || left[i] == 0)
            return order;
    }
    return 0;
}

int darwin_wcscasecmp_l(const darwin_wchar_t *left, const darwin_wchar_t *right,
                        struct locale *locale) {
    return darwin_wcsncasecmp_l(left, right, SIZE_MAX, locale);
}

int darwin_strncasecmp_l(const char *left, const char *right, size_t count, struct locale *locale) {
    for (size_t i = 0; i < count; i++) {
        int order = compare_folded((uint8_t)left[i], (uint8_t)right[i], locale);
        if (order != 0 || left[i] == '\0')
            return order;
    }
    return 0;
}

int darwin_strcasecmp_l(const char *left, const char *right, struct locale *locale) {
    return darwin_strncasecmp_l(left, right, SIZE_MAX, locale);
}

const char *darwin_strcasestr_l(const char *text, const char *wanted, struct locale *locale) {
    size_t length = strlen(wanted);
    for (; darwin_strncasecmp_l(text, wanted, length, locale) != 0; text++)
        if (*text == '\0')
            return nullptr;
    return text;
}

int darwin_wcsncasecmp(const darwin_wchar_t *left, const darwin_wchar_t *right, size_t count) {
    return darwin_wcsncasecmp_l(left, right, count, locale_current());
}

int darwin_wcscasecmp(const darwin_wchar_t *left, const darwin_wchar_t *right) {
    return darwin_wcscasecmp_l(left, right, locale_current());
}
