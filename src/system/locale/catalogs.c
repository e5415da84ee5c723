// Message catalogs, in the big-endian format that Darwin's gencat writes and nl_types.h describes.
#include "system/core/errors.h"
#include "system/locale/locale.h"
#include "system/process/process.h"

#include <endian.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr uint32_t CATALOG_MAGIC = 0xff88ff89;
#define NO_CATALOG ((struct catalog *)-1)

// Offsets count from the end of the header, where the sets lie.
struct catalog_header {
    uint32_t magic, set_count, size, messages_offset, texts_offset;
};

// A set, with the count and first index of its messages, or a message, with its length and offset.
struct catalog_entry {
    uint32_t number, size, place;
};

struct catalog {
    const struct catalog_header *header;
    size_t size;
};

static struct catalog *refuse(int darwin_error) {
    errno = darwin_error;
    return NO_CATALOG;
}

static struct catalog *load(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return refuse(errno_to_darwin(errno));
    struct stat status;
    struct catalog_header *header = MAP_FAILED;
    if (fstat(descriptor, &status) == 0 && (size_t)status.st_size >= sizeof *header)
        header = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (header == MAP_FAILED)
        return refuse(DARWIN_EFTYPE);
    bool is_catalog = be32toh(header->magic) == CATALOG_MAGIC;
    struct catalog *catalog = is_catalog ? malloc(sizeof *catalog) : nullptr;
    if (!catalog) {
        munmap(header, status.st_size);
        return refuse(is_catalog ? DARWIN_ENOMEM : DARWIN_EFTYPE);
    }
    *catalog = (struct catalog){header, status.st_size};
    return catalog;
}

// What a letter after % in NLSPATH stands for. The locale is language_territory.codeset.
static const char *substitute(char letter, const char *name, const char *locale, int *length) {
    const char *codeset = strchrnul(locale, '.'), *territory = locale + strcspn(locale, "_.");
    const char *text = "%", *end = nullptr;
    if (letter == 'N')
        text = name;
    else if (letter == 'L' || letter == 'l')
        text = locale;
    else if (letter == 't')
        text = territory + (*territory == '_');
    else if (letter == 'c')
        text = codeset + (*codeset == '.');
    if (letter == 'l' || letter == 't')
        end = letter == 'l' ? territory : codeset;
    *length = end ? (size_t)(end - text) : strlen(text);
    return text;
}

static struct catalog *load_by_pattern(const char *pattern, const char *name, const char *locale) {
    char path[PATH_MAX] = "";
    for (size_t used = 0; *pattern && *pattern != ':'; pattern++) {
        int length = 1;
        const char *text = pattern;
        if (*pattern == '%' && pattern[1])
            text = substitute(*++pattern, name, locale, &length);
        used += snprintf(path + used, sizeof path - used, "%.*s", length, text);
        if (used >= sizeof path)
            return refuse(DARWIN_ENAMETOOLONG);
    }
    return load(*path ? path : name);
}

struct catalog *darwin_catopen(const char *name, int type) {
    if (!name || !*name)
        return refuse(DARWIN_EINVAL);
    if (strchr(name, '/'))
        return load(name);
    const char *locale = type == DARWIN_NL_CAT_LOCALE ? locale_current()->names[CATEGORY_MESSAGES]
                                                      : darwin_getenv("LANG");
    if (!locale || !*locale || strchr(locale, '/'))
        locale = "C";
    const char *patterns = darwin_getenv("NLSPATH");
    if (!patterns)
        patterns = "/usr/share/nls/%L/%N.cat:/usr/share/nls/%N/%L:"
                   "/usr/local/share/nls/%L/%N.cat:/usr/local/share/nls/%N/%L";
    for (;; patterns++) {
        struct catalog *catalog = load_by_pattern(patterns, name, locale);
        patterns = strchr(patterns, ':');
        if (catalog != NO_CATALOG || !patterns)
            return catalog;
    }
}

// The bytes at an offset, or null if they are not all in the file.
static const void *bytes_at(const struct catalog *catalog, uint64_t offset, uint64_t size) {
    return offset + size <= catalog->size - sizeof *catalog->header
               ? (const char *)(catalog->header + 1) + offset
               : nullptr;
}

static const struct catalog_entry *find(const struct catalog *catalog, uint64_t offset,
                                        uint64_t count, int number) {
    const struct catalog_entry *entries =
        offset % 4 ? nullptr : bytes_at(catalog, offset, count * sizeof *entries);
    for (size_t i = 0; entries && i < count; i++)
        if (be32toh(entries[i].number) == (uint32_t)number)
            return &entries[i];
    return nullptr;
}

static const char *find_text(const struct catalog *catalog, int set_number, int message_number) {
    const struct catalog_header *header = catalog->header;
    const struct catalog_entry *set = find(catalog, 0, be32toh(header->set_count), set_number);
    if (!set)
        return nullptr;
    uint64_t offset = be32toh(header->messages_offset) + be32toh(set->place) * sizeof *set;
    const struct catalog_entry *message = find(catalog, offset, be32toh(set->size), message_number);
    if (!message)
        return nullptr;
    offset = (uint64_t)be32toh(header->texts_offset) + be32toh(message->place);
    const char *text = bytes_at(catalog, offset, 1);
    return text && memchr(text, '\0', catalog->size - sizeof *header - offset) ? text : nullptr;
}

const char *darwin_catgets(const struct catalog *catalog, int set, int message,
                           const char *fallback) {
    bool is_open = catalog && catalog != NO_CATALOG;
    const char *text = is_open ? find_text(catalog, set, message) : nullptr;
    if (!text)
        errno = is_open ? DARWIN_ENOMSG : DARWIN_EBADF;
    return text ? text : fallback;
}

int darwin_catclose(struct catalog *catalog) {
    if (!catalog || catalog == NO_CATALOG)
        return darwin_fail(DARWIN_EBADF);
    munmap((void *)catalog->header, catalog->size);
    free(catalog);
    return 0;
}
