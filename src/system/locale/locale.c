// Naming locales, and choosing the process's and a thread's.
#include "system/locale/locale.h"

#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/locale/unicode.h"
#include "system/process/process.h"

#include <stdlib.h>
#include <string.h>

struct locale c_locale, global_locale;
thread_local struct locale *thread_locale;
struct locale *const darwin__c_locale = &c_locale;

// In the order of setlocale's numbers from 1, which is also that of the parts of a mixed name.
static const struct {
    enum category category;
    char variable[12];
} categories[CATEGORY_COUNT] = {
    {CATEGORY_COLLATE, "LC_COLLATE"},   {CATEGORY_CTYPE, "LC_CTYPE"},
    {CATEGORY_MONETARY, "LC_MONETARY"}, {CATEGORY_NUMERIC, "LC_NUMERIC"},
    {CATEGORY_TIME, "LC_TIME"},         {CATEGORY_MESSAGES, "LC_MESSAGES"},
};

static const char *name_from_environment(const char *variable) {
    const char *variables[] = {"LC_ALL", variable, "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = darwin_getenv(variables[i]);
        if (name && *name)
            return name;
    }
    return "C";
}

static const char *name_of(const struct locale *locale, enum category category) {
    return *locale->names[category] ? locale->names[category] : "C";
}

// A name is C, POSIX, UTF-8 (for LC_CTYPE alone), REGION or REGION.CODESET.
static bool load_category(struct locale *locale, enum category category, const char *name) {
    const char *dot = strchrnul(name, '.'), *codeset = *dot ? dot + 1 : nullptr;
    bool is_bare_utf8 = category == CATEGORY_CTYPE && strcmp(name, "UTF-8") == 0;
    int region = is_bare_utf8 || strcmp(name, "POSIX") == 0 ? 0 : region_named(name, dot - name);
    if (region < 0)
        return false;
    bool is_utf8 = is_bare_utf8 ||
                   (codeset ? is_encoding_name("UTF-8", codeset, strlen(codeset)) : region != 0);
    const struct code_page *page = nullptr;
    const struct region *recoded = nullptr;
    if (codeset && !is_utf8) {
        page = code_page_named(codeset, strlen(codeset));
        recoded = page && region != 0 ? region_in_code_page(region, page) : nullptr;
        if (!recoded)
            return false;
    }
    if (category == CATEGORY_CTYPE) {
        locale->is_utf8 = is_utf8;
        locale->code_page = page;
    }
    locale->regions[category] = region;
    locale->recoded_regions[category] = recoded;
    strcpy(locale->names[category], name);
    return true;
}

// A mixed name has a part for each category, between slashes.
static bool load(struct locale *locale, int mask, const char *name) {
    for (size_t i = 0; i < CATEGORY_COUNT; i++) {
        const char *chosen = *name ? name : name_from_environment(categories[i].variable);
        size_t length = *name ? strcspn(name, "/") : strlen(chosen);
        if (*name && name[length] == '/' && name[length + 1])
            name += length + 1;
        if (!(mask & 1 << categories[i].category))
            continue;
        char part[LOCALE_NAME_SIZE] = "";
        if (length >= sizeof part ||
            !load_category(locale, categories[i].category, memcpy(part, chosen, length))) {
            errno = DARWIN_ENOENT;
            return false;
        }
    }
    return true;
}

static const char *name_of_all(const struct locale *locale) {
    static char mixed[CATEGORY_COUNT * LOCALE_NAME_SIZE];
    const char *first = name_of(locale, CATEGORY_COLLATE);
    bool is_mixed = false;
    char *end = mixed;
    for (size_t i = 0; i < CATEGORY_COUNT; i++) {
        const char *name = name_of(locale, categories[i].category);
        is_mixed |= strcmp(name, first) != 0;
        end = stpcpy(stpcpy(end, i ? "/" : ""), name);
    }
    if (!is_mixed)
        strcpy(mixed, first);
    return mixed;
}

const char *darwin_setlocale(int number, const char *name) {
    if (number < DARWIN_LC_ALL || number > CATEGORY_COUNT) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    bool is_all = number == DARWIN_LC_ALL;
    if (name) {
        struct locale changed = global_locale;
        if (!load(&changed, is_all ? DARWIN_LC_ALL_MASK : 1 << categories[number - 1].category,
                  name))
            return nullptr;
        global_locale = changed;
        publish_global_ctype();
    }
    return is_all ? name_of_all(&global_locale)
                  : name_of(&global_locale, categories[number - 1].category);
}

struct locale *darwin_duplocale(struct locale *locale) {
    struct locale *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *locale_of(locale);
    return copy;
}

// Unlike POSIX's, Darwin's leaves `base` as it is.
struct locale *darwin_newlocale(int mask, const char *name, struct locale *base) {
    struct locale made = *locale_of(base);
    if (mask & ~DARWIN_LC_ALL_MASK) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    return load(&made, mask, name ? name : "C") ? darwin_duplocale(&made) : nullptr;
}

int darwin_freelocale(struct locale *locale) {
    if (locale_of(locale) == &c_locale || locale_of(locale) == &global_locale)
        return darwin_fail(DARWIN_EINVAL);
    if (locale == thread_locale)
        thread_locale = nullptr;
    free(locale);
    return 0;
}

struct locale *darwin_uselocale(struct locale *locale) {
    struct locale *previous = thread_locale ? thread_locale : GLOBAL_LOCALE_HANDLE;
    if (locale)
        thread_locale = locale == GLOBAL_LOCALE_HANDLE ? nullptr : locale;
    return previous;
}

const char *darwin_querylocale(int mask, struct locale *locale) {
    if (!(mask & DARWIN_LC_ALL_MASK)) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    return name_of(locale ? locale_of(locale) : locale_current(), __builtin_ctz(mask));
}
