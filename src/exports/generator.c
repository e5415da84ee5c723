// Build-time tool: turns the .spec files into the export index (C) and the code that finds or
// adapts each export (assembly macros that src/arch defines). docs/adding-a-function.md has the
// format.
#include "exports/index.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXPORTS = EXPORT_BUCKETS / 2, MAX_LIBRARIES = 64, MAX_WORDS = 16 };

static const struct kind {
    const char *name;
    const char *target_prefix; // of the default target
    const char *adapter;       // the macro that stands between caller and target
} kinds[] = {
    {"forward", ""},
    {"errno", "", "ERRNO_ADAPTER"},
    {"wrap", "darwin_"},
    {"data", "darwin_"},
    {"hint", "darwin_"},
    {"fails", "darwin_"},
    {"variadic", "darwin_v", "VARIADIC_ADAPTER"},
    {"optional", "darwin_", "OPTIONAL_ADAPTER"},
};

static struct export {
    char *symbol, *target;
    const struct kind *kind;
    int library, arches, fixed_arguments;
    bool is_system_call;
} exports[MAX_EXPORTS];

static struct library {
    char *path;
    uint64_t reexports;
} libraries[MAX_LIBRARIES];

static char *system_calls[MAX_EXPORTS];
static uint16_t buckets[EXPORT_BUCKETS];
static int export_count, library_count, system_call_count;
static const char *spec_path;
static int line_number;

[[noreturn]] static void reject(const char *problem, const char *word) {
    errx(1, "%s:%d: %s: %s", spec_path, line_number, problem, word);
}

static char *join(const char *prefix, const char *text, size_t length) {
    char *joined;
    if (asprintf(&joined, "%s%.*s", prefix, (int)length, text) < 0)
        err(1, "asprintf");
    return joined;
}

static int library_named(const char *path) {
    for (int library = 0; library < library_count; library++)
        if (strcmp(libraries[library].path, path) == 0)
            return library;
    if (library_count == MAX_LIBRARIES)
        reject("too many libraries", path);
    libraries[library_count].path = join("", path, strlen(path));
    return library_count++;
}

static void add_export(struct export added) {
    if (export_count == MAX_EXPORTS)
        reject("too many exports", added.symbol);
    uint32_t at = export_bucket(added.symbol);
    for (; buckets[at]; at = (at + 1) % EXPORT_BUCKETS) {
        const struct export *other = &exports[buckets[at] - 1];
        if (other->library == added.library && (other->arches & added.arches) &&
            strcmp(other->symbol, added.symbol) == 0)
            reject("exported twice", added.symbol);
    }
    exports[export_count++] = added;
    buckets[at] = export_count;
}

static void read_export(char **words, int count, int library) {
    struct export added = {.library = library, .arches = EXPORT_X86_64 | EXPORT_ARM64};
    if (strcmp(words[count - 1], "@x86_64") == 0)
        added.arches = EXPORT_X86_64, count--;
    else if (strcmp(words[count - 1], "@arm64") == 0)
        added.arches = EXPORT_ARM64, count--;
    if (count < 2 || count > 3)
        reject("expected NAME KIND [TARGET] [@ARCH]", words[0]);

    char *fixed_arguments = words[1];
    const char *kind = strsep(&fixed_arguments, ":");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(kinds[i].name, kind) == 0)
            added.kind = &kinds[i];
    if (!added.kind)
        reject("unknown kind", kind);
    if (fixed_arguments) {
        added.fixed_arguments = strtol(fixed_arguments, &fixed_arguments, 10);
        if (*fixed_arguments)
            reject("expected a number of arguments", words[0]);
    }

    bool verbatim = words[0][0] == '=';
    const char *name = words[0] + verbatim;
    added.symbol = join(verbatim ? "" : "_", name, strlen(name));
    added.target = count == 3 ? join("", words[2], strlen(words[2]))
                              : join(added.kind->target_prefix, name, strcspn(name, "$"));
    add_export(added);
}

static void read_system_calls(char **names, int count) {
    if (system_call_count + count > MAX_EXPORTS)
        reject("too many system calls", names[0]);
    for (int i = 0; i < count; i++)
        system_calls[system_call_count++] = join("_", names[i], strlen(names[i]));
}

static void read_spec(const char *path) {
    FILE *spec = fopen(path, "r");
    if (!spec)
        err(1, "%s", path);
    spec_path = path;
    int library = library_named("/usr/lib/libSystem.B.dylib");
    char line[512];
    for (line_number = 1; fgets(line, sizeof line, spec); line_number++) {
        line[strcspn(line, "#")] = '\0';
        char *words[MAX_WORDS];
        int count = 0;
        for (char *word = strtok(line, " \t\n"); word; word = strtok(nullptr, " \t\n")) {
            if (count == MAX_WORDS)
                reject("too many words", word);
            words[count++] = word;
        }
        if (count == 2 && strcmp(words[0], "library") == 0)
            library = library_named(words[1]);
        else if (count == 2 && strcmp(words[0], "reexport") == 0)
            libraries[library].reexports |= UINT64_C(1) << library_named(words[1]);
        else if (count >= 2 && strcmp(words[0], "widen") == 0)
            read_system_calls(words + 1, count - 1);
        else if (count)
            read_export(words, count, library);
    }
    fclose(spec);
}

static void write_index(FILE *out) {
    fputs("#include \"exports/index.h\"\nconst char export_strings[] =\n", out);
    for (int i = 0; i < library_count; i++)
        fprintf(out, "\"%s\\0\"\n", libraries[i].path);
    for (int i = 0; i < export_count; i++)
        fprintf(out, "\"%s\\0\"\n", exports[i].symbol);

    size_t offset = 0;
    fputs(";\nconst struct export_library export_libraries[] = {\n", out);
    for (int i = 0; i < library_count; offset += strlen(libraries[i++].path) + 1)
        fprintf(out, "{%zu, %#llx},\n", offset, (unsigned long long)libraries[i].reexports);
    fputs("};\nconst struct export_entry export_entries[] = {\n", out);
    for (int i = 0; i < export_count; offset += strlen(exports[i++].symbol) + 1)
        fprintf(out, "{%zu, %d, %d},\n", offset, exports[i].library, exports[i].arches);
    fputs("};\nconst uint16_t export_buckets[] = {\n", out);
    for (int i = 0; i < EXPORT_BUCKETS; i++)
        fprintf(out, "%d,%s", buckets[i], i % 32 == 31 ? "\n" : "");
    fprintf(out, "};\nconst int export_entry_count = %d, export_library_count = %d;\n",
            export_count, library_count);
}

// Darwin's cancellation points are the functions that also come in a $NOCANCEL form.
static bool is_cancellation_point(const struct export *entry) {
    size_t length = strcspn(entry->symbol, "$");
    if (strstr(entry->symbol, "$NOCANCEL"))
        return false;
    for (const struct export *twin = exports; twin < exports + export_count; twin++)
        if (strncmp(twin->symbol, entry->symbol, length) == 0 && twin->symbol[length] == '$' &&
            strstr(twin->symbol, "$NOCANCEL"))
            return true;
    return false;
}

static void mark_system_call(const char *symbol) {
    bool is_exported = false;
    size_t length = strlen(symbol);
    for (struct export *entry = exports; entry < exports + export_count; entry++)
        if (strcspn(entry->symbol, "$") == length && strncmp(entry->symbol, symbol, length) == 0)
            entry->is_system_call = is_exported = true;
    if (!is_exported)
        errx(1, "%s is to be widened, but is not exported", symbol);
}

// Returns the name of the routine that it puts in front of `target`.
static char *write_adapter(FILE *out, const struct export *entry, const char *macro,
                           const char *suffix, const char *target) {
    char *name = join(entry->symbol, suffix, strlen(suffix));
    fprintf(out, "%s \"%s\", \"%s\", %d\n", macro, name, target, entry->fixed_arguments);
    return name;
}

static void write_code(FILE *out) {
    fputs("#include \"export_macros.inc\"\nEXPORT_TABLE\n", out);
    for (int i = 0; i < export_count; i++) {
        const struct export *entry = &exports[i];
        fprintf(out, ".if %d & THIS_ARCH\n", entry->arches);
        const char *target = entry->target;
        if (entry->is_system_call)
            target = write_adapter(out, entry, "WIDENING_ADAPTER", ".widened", target);
        if (is_cancellation_point(entry))
            target = write_adapter(out, entry, "CANCELLATION_ADAPTER", ".cancellable", target);
        if (entry->kind->adapter)
            target = write_adapter(out, entry, entry->kind->adapter, ".adapter", target);
        fprintf(out, "EXPORT_ADDRESS \"%s\"\n", target);
        fputs(".else\nEXPORT_ABSENT\n.endif\n", out);
    }
}

static void write_file(const char *path, void (*writer)(FILE *)) {
    FILE *out = fopen(path, "w");
    if (!out)
        err(1, "%s", path);
    writer(out);
    if (fclose(out))
        err(1, "%s", path);
}

int main(int argc, char **argv) {
    if (argc < 4)
        errx(2, "usage: export-generator INDEX.c CODE.S SPEC...");
    for (int i = 3; i < argc; i++)
        read_spec(argv[i]);
    for (int i = 0; i < system_call_count; i++)
        mark_system_call(system_calls[i]);
    write_file(argv[1], write_index);
    write_file(argv[2], write_code);
    return 0;
}
