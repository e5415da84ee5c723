// Reads the DYLD_* variables from the environment, then from the program's LC_DYLD_ENVIRONMENT.
#include "loader/context.h"
#include "loader/image_file.h"
#include "loader/support/memory.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "macho/commands.h"

#include <stdio.h>

struct settings settings;

enum {
    SELECTS_FILES = 1, // which a hardened program does not allow
    EMBEDDABLE = 2,
    ONLY_EMBEDDED = 4,
};

#define SETTING(name, field, flags) {name "=", offsetof(struct settings, field), flags}

static const struct setting {
    char prefix[32];
    uint8_t field, flags;
} known_settings[] = {
    SETTING("DYLD_LIBRARY_PATH", library_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_FRAMEWORK_PATH", framework_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_FALLBACK_LIBRARY_PATH", fallback_library_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_FALLBACK_FRAMEWORK_PATH", fallback_framework_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_VERSIONED_LIBRARY_PATH", versioned_library_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_VERSIONED_FRAMEWORK_PATH", versioned_framework_path, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_INSERT_LIBRARIES", insert_libraries, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_IMAGE_SUFFIX", image_suffix, SELECTS_FILES | EMBEDDABLE),
    SETTING("DYLD_ROOT_PATH", root_path, SELECTS_FILES),
    SETTING("DYLD_SHARED_CACHE_DIR", shared_cache_directory, SELECTS_FILES),
    SETTING("DYLD_SHARED_REGION", shared_region, 0),
    SETTING("DYLD_FORCE_FLAT_NAMESPACE", force_flat_namespace, SELECTS_FILES),
    SETTING("DYLD_BIND_AT_LAUNCH", bind_at_launch, 0),
    SETTING("DYLD_PRINT_LINKS_WITH", links_with, 0),
    SETTING("DYLD_DLSYM_RESULT", dlsym_result, EMBEDDABLE | ONLY_EMBEDDED),
    SETTING("MYDYLD_GDB", debugger, 0),
    SETTING("MYDYLD_TRACE", timeline_file, SELECTS_FILES),
};

static const char topic_names[TRACE_TOPIC_COUNT][24] = {
    [TRACE_APIS] = "APIS=",
    [TRACE_BINDINGS] = "BINDINGS=",
    [TRACE_ENV] = "ENV=",
    [TRACE_INITIALIZERS] = "INITIALIZERS=",
    [TRACE_INTERPOSING] = "INTERPOSING=",
    [TRACE_LIBRARIES] = "LIBRARIES=",
    [TRACE_LIBRARIES_POST_LAUNCH] = "LIBRARIES_POST_LAUNCH=",
    [TRACE_LOADERS] = "LOADERS=",
    [TRACE_NOTIFICATIONS] = "NOTIFICATIONS=",
    [TRACE_OPTS] = "OPTS=",
    [TRACE_REBASINGS] = "REBASINGS=",
    [TRACE_RPATHS] = "RPATHS=",
    [TRACE_SEARCHING] = "SEARCHING=",
    [TRACE_SEGMENTS] = "SEGMENTS=",
    [TRACE_STATISTICS] = "STATISTICS=",
    [TRACE_STATISTICS_DETAILS] = "STATISTICS_DETAILS=",
    [TRACE_WARNINGS] = "WARNINGS=",
    [TRACE_WEAK_BINDINGS] = "WEAK_BINDINGS=",
};

static const struct setting *setting_in(const char *assignment) {
    for (size_t i = 0; i < sizeof known_settings / sizeof *known_settings; i++)
        if (starts_with(assignment, known_settings[i].prefix))
            return &known_settings[i];
    return nullptr;
}

static const char **field_of(const struct setting *setting) {
    return (const char **)((char *)&settings + setting->field);
}

// The program may change directory before the last line is written.
static bool pin_path(const char **setting, const char *path) {
    char absolute[PATH_MAX];
    return !path_make_absolute(absolute, path) || (*setting = loader_copy_string(absolute));
}

// Values are copied, since programs overwrite their environment strings to set a process title.
static bool read_variable(const char *assignment) {
    const struct setting *setting = setting_in(assignment);
    if (setting) {
        if (setting->flags & ONLY_EMBEDDED ||
            (setting->flags & SELECTS_FILES && context.ignores_path_variables))
            return true;
        return (*field_of(setting) = loader_copy_string(strchr(assignment, '=') + 1));
    }
    if (starts_with(assignment, "DYLD_PRINT_TO_FILE="))
        return context.ignores_path_variables || pin_path(&trace_file, strchr(assignment, '=') + 1);
    if (starts_with(assignment, "DYLD_PRINT_"))
        for (unsigned topic = 0; topic < TRACE_TOPIC_COUNT; topic++)
            if (starts_with(assignment + strlen("DYLD_PRINT_"), topic_names[topic]))
                traced_topics |= 1U << topic;
    return true;
}

// Here both @executable_path/ and @loader_path/ mean the program's directory.
static bool append_item(const char **list, struct piece item, const char *program_path) {
    struct piece directory = {"", 0};
    if (starts_with(item.text, "@executable_path/") || starts_with(item.text, "@loader_path/")) {
        const char *rest = strchr(item.text, '/');
        directory = path_directory(program_path);
        item = (struct piece){rest, item.length - (size_t)(rest - item.text)};
    }
    const char *old = *list;
    char *joined = loader_allocate((old ? strlen(old) : 0) + directory.length + item.length + 2);
    if (!joined)
        return false;
    sprintf(joined, "%s%s%.*s%.*s", old ? old : "", old ? ":" : "", (int)directory.length,
            directory.text, (int)item.length, item.text);
    loader_free((void *)old);
    *list = joined;
    return true;
}

static bool read_embedded_variables(const struct image_file *program) {
    enum { MAX_EMBEDDED_ITEMS = 1024 };
    unsigned items = 0;
    FOR_EACH_COMMAND (string_command, command, program->macho.header, LC_DYLD_ENVIRONMENT) {
        const struct setting *setting = setting_in(command_string(command));
        if (!setting || !(setting->flags & EMBEDDABLE))
            continue;
        FOR_EACH_ITEM (item, strchr(command_string(command), '=') + 1) {
            if (++items > MAX_EMBEDDED_ITEMS)
                return fail("more than %d paths in LC_DYLD_ENVIRONMENT", MAX_EMBEDDED_ITEMS);
            if (!append_item(field_of(setting), item, program->real_path))
                return false;
        }
    }
    return true;
}

bool read_settings(char *const *environment, const struct image_file *program) {
    for (; *environment && !context.restricted; environment++)
        if ((starts_with(*environment, "DYLD_") || starts_with(*environment, "MYDYLD_")) &&
            !read_variable(*environment))
            return false;
    context.forces_flat =
        settings.force_flat_namespace || program->macho.header->flags & MH_FORCE_FLAT;
    return !program->macho.has_environment || context.restricted ||
           read_embedded_variables(program);
}

void forget_settings() {
    for (size_t i = 0; i < sizeof known_settings / sizeof *known_settings; i++)
        loader_free((void *)*field_of(&known_settings[i]));
    settings = (struct settings){};
}
