// A text stub (.tbd, versions 1 to 4) is YAML, but all that matters here is that a list of symbols
// follows its key, and belongs to the list of targets before it. So it is read as words.
#include "tools/info/check/sdk.h"

#include "exports/index.h"
#include "loader/support/paths.h"
#include "loader/support/table.h"
#include "tools/info/tool.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef MYDYLD_SDK
#define MYDYLD_SDK ""
#endif

enum { MAX_STUB_SIZE = 64 << 20 };

static const char *root;
static struct table x86_64_symbols, arm64_symbols;

enum list_kind { OTHER_LIST, TARGET_LIST, SYMBOL_LIST };

struct stub_reader {
    enum list_kind list;
    unsigned arches;
    bool in_undefineds;
};

static bool is_among(const char *word, const char *const *list) {
    while (*list && strcmp(word, *list) != 0)
        list++;
    return *list;
}

static bool contains(const struct table *table, const char *name) {
    uint64_t hash = hash_string(name);
    FOR_EACH_MATCH (entry, table, hash)
        if (strcmp(entry->value, name) == 0)
            return true;
    return false;
}

static void add(struct table *table, const char *name) {
    must(contains(table, name) || table_add(table, hash_string(name), (void *)name));
}

static void read_key(struct stub_reader *reader, const char *key) {
    static const char *const symbol_keys[] = {
        "symbols:",      "weak-symbols:", "weak-def-symbols:", "thread-local-symbols:",
        "objc-classes:", "objc-ivars:",   "objc-eh-types:",    nullptr};
    static const char *const target_keys[] = {"targets:", "archs:", nullptr};
    static const char *const part_keys[] = {"exports:", "reexports:", "undefineds:", nullptr};
    if (is_among(key, part_keys))
        reader->in_undefineds = strcmp(key, "undefineds:") == 0;
    reader->list = is_among(key, target_keys)   ? TARGET_LIST
                   : is_among(key, symbol_keys) ? SYMBOL_LIST
                                                : OTHER_LIST;
    if (reader->list == TARGET_LIST)
        reader->arches = 0;
}

// "$ld$hide$os10.4$_name" is advice to the linker about a symbol that exists.
static const char *without_linker_advice(const char *word) {
    const char *version = starts_with(word, "$ld$") ? strstr(word, "$os") : nullptr;
    const char *end = version ? strchr(version + 1, '$') : nullptr;
    return end ? end + 1 : word;
}

static void read_word(struct stub_reader *reader, const char *word) {
    if (word[strlen(word) - 1] == ':') {
        read_key(reader, word);
    } else if (reader->list == TARGET_LIST) {
        reader->arches |= starts_with(word, "x86_64") ? EXPORT_X86_64 : 0;
        reader->arches |= starts_with(word, "arm64") ? EXPORT_ARM64 : 0;
    } else if (reader->list == SYMBOL_LIST && !reader->in_undefineds) {
        if (reader->arches & EXPORT_X86_64)
            add(&x86_64_symbols, without_linker_advice(word));
        if (reader->arches & EXPORT_ARM64)
            add(&arm64_symbols, without_linker_advice(word));
    }
}

// The text is kept, since the tables point into it.
static void read_text(char *text) {
    static const char separators[] = " \t,[]{}'\"";
    struct stub_reader reader = {};
    for (char *line; (line = strsep(&text, "\r\n"));)
        for (const char *word; (word = strsep(&line, separators)) && word[0] != '#';)
            if (word[0])
                read_word(&reader, word);
}

static bool read_stub(const char *path) {
    struct image_file file;
    int problem = image_file_open(&file, path);
    if (problem)
        return fail("%s: %s", path, describe_open_error(problem));
    size_t size = file.identity.size;
    char *text = size <= MAX_STUB_SIZE ? loader_allocate(size + 1) : nullptr;
    bool whole_file = text && read(file.fd, text, size) == (ssize_t)size;
    image_file_close(&file);
    must(text || size > MAX_STUB_SIZE);
    if (!whole_file)
        return fail("%s: it cannot be read, or is larger than %d MiB", path, MAX_STUB_SIZE >> 20);
    read_text(text);
    return true;
}

// Older SDKs keep each part of libSystem in a stub of its own.
static bool read_parts() {
    char folder[PATH_MAX], path[PATH_MAX];
    DIR *parts = path_join(folder, whole(root), "/", "usr/lib/system") ? opendir(folder) : nullptr;
    if (!parts)
        return true;
    bool read = true;
    for (const struct dirent *part; read && (part = readdir(parts));)
        if (fnmatch("*.tbd", part->d_name, FNM_PERIOD) == 0 &&
            path_join(path, whole(folder), "/", part->d_name))
            read = read_stub(path);
    closedir(parts);
    return read;
}

static bool find_stub(char path[static PATH_MAX], const char *install_name) {
    const char *extension = strrchr(install_name, '.');
    size_t length = extension && strcmp(extension, ".dylib") == 0
                        ? (size_t)(extension - install_name)
                        : strlen(install_name);
    return root &&
           snprintf(path, PATH_MAX, "%s%.*s.tbd", root, (int)length, install_name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

bool sdk_has(const char *install_name) {
    char path[PATH_MAX];
    return find_stub(path, install_name);
}

bool read_sdk(const char *named) {
    char path[PATH_MAX];
    const char *variable = getenv("SDKROOT");
    named = named ? named : variable && variable[0] ? variable : nullptr;
    root = named ? named : MYDYLD_SDK;
    if (!root[0] ||
        !(find_stub(path, "/usr/lib/libSystem.B") || find_stub(path, "/usr/lib/libSystem"))) {
        root = nullptr;
        return !named || fail("%s is not a macOS SDK: it has no usr/lib/libSystem.tbd", named);
    }
    return read_stub(path) && read_parts() &&
           (x86_64_symbols.count || arm64_symbols.count ||
            fail("%s lists no symbols; it must be a UTF-8 text stub of version 4 or below", path));
}

const char *sdk_path() { return root; }
bool sdk_is_default() { return root && strcmp(root, MYDYLD_SDK) == 0; }

bool sdk_is_whole() {
    char path[PATH_MAX];
    return root && path_join(path, whole(root), "/", "SDKSettings.plist") &&
           access(path, F_OK) == 0;
}

// An SDK from before arm64 says nothing of it.
bool sdk_libsystem_exports(const char *symbol) {
    static const char *const objc_prefixes[] = {"_OBJC_CLASS_$_", "_OBJC_METACLASS_$_",
                                                "_OBJC_IVAR_$_", "_OBJC_EHTYPE_$_"};
    const struct table *table =
        context.processor.type == CPU_TYPE_ARM64 ? &arm64_symbols : &x86_64_symbols;
    for (size_t i = 0; i < COUNT_OF(objc_prefixes); i++)
        if (starts_with(symbol, objc_prefixes[i]) &&
            contains(table, symbol + strlen(objc_prefixes[i])))
            return true;
    return !table->count || contains(table, symbol);
}
