// The _l forms of functions that read the thread's locale, which is changed for the call's length.
#include "system/locale/locale.h"
#include "system/time/calendar.h"

#include <stdlib.h>

static void restore_locale(struct locale **previous) { thread_locale = *previous; }

#define USE_LOCALE_FOR_BLOCK(locale) \
    struct locale *previous_ __attribute__((cleanup(restore_locale))) = thread_locale; \
    thread_locale = locale_of(locale)

size_t darwin_strftime_l(char *out, size_t room, const char *format, const struct tm *time,
                         struct locale *locale) {
    USE_LOCALE_FOR_BLOCK(locale);
    return darwin_strftime(out, room, format, time);
}

char *darwin_strptime_l(const char *text, const char *format, struct tm *out,
                        struct locale *locale) {
    USE_LOCALE_FOR_BLOCK(locale);
    return darwin_strptime(text, format, out);
}

size_t darwin_wcsftime_l(darwin_wchar_t *out, size_t room, const darwin_wchar_t *format,
                         const struct tm *time, struct locale *locale) {
    size_t format_size = darwin_wcstombs_l(NULL, format, 0, locale) + 1,
           longest = darwin____mb_cur_max_l(locale);
    if (format_size == 0)
        return 0;
    char *narrow_format = malloc(format_size), *text = reallocarray(NULL, room, longest);
    size_t count = 0;
    if (narrow_format && text) {
        darwin_wcstombs_l(narrow_format, format, format_size, locale);
        if (darwin_strftime_l(text, room * longest, narrow_format, time, locale) > 0)
            count = darwin_mbstowcs_l(out, text, room, locale);
        else if (room > 0)
            *out = 0;
    }
    free(narrow_format);
    free(text);
    return count < room ? count : 0;
}

size_t darwin_wcsftime(darwin_wchar_t *out, size_t room, const darwin_wchar_t *format,
                       const struct tm *time) {
    return darwin_wcsftime_l(out, room, format, time, locale_current());
}
