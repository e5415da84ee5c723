#include "system/locale/locale.h"

#include <string.h>

struct locale c_locale, global_locale;
_Thread_local struct locale *thread_locale;

const char *darwin_nl_langinfo_l(int item, struct locale *locale) {
    (void)locale;
    return item == DARWIN_RADIXCHAR ? "." : "";
}

char locale_decimal_point(struct locale *locale) {
    return *darwin_nl_langinfo_l(DARWIN_RADIXCHAR, locale);
}

size_t group_digits(char *out, const char *digits, size_t count, const char *separator) {
    char *end = out;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            end = stpcpy(end, separator);
        *end++ = digits[i];
    }
    return end - out;
}
