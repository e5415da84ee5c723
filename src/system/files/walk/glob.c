// glob, on the host's.
#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/files/walk/abi.h"
#include "system/users/users.h"

#include <dirent.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

static const struct translation glob_flags[] = {
    SAME_NAME(GLOB_APPEND),   SAME_NAME(GLOB_DOOFFS),     SAME_NAME(GLOB_ERR),
    SAME_NAME(GLOB_MARK),     SAME_NAME(GLOB_NOCHECK),    SAME_NAME(GLOB_NOSORT),
    SAME_NAME(GLOB_BRACE),    SAME_NAME(GLOB_ALTDIRFUNC), SAME_NAME(GLOB_NOMAGIC),
    SAME_NAME(GLOB_TILDE),    SAME_NAME(GLOB_NOESCAPE),   {DARWIN_GLOB_QUOTE, 0},
    {DARWIN_GLOB_MAGCHAR, 0}, {DARWIN_GLOB_LIMIT, 0},
};

static const struct translation glob_results[] = {
    {0, 0}, SAME_NAME(GLOB_NOSPACE), SAME_NAME(GLOB_ABORTED), SAME_NAME(GLOB_NOMATCH)};

// The host's callbacks take no context.
static thread_local struct search {
    struct darwin_glob_t *results;
    struct block *error_block;
    struct dirent entry;
} *search;

static int report_error(const char *path, int host_error) {
    struct block *block = search->error_block;
    int error = errno_to_darwin(host_error);
    if (block)
        return ((int (*)(void *, const char *, int))block->invoke)(block, path, error);
    return search->results->gl_errfunc ? search->results->gl_errfunc(path, error) : 0;
}

static struct dirent *read_program_directory(void *directory) {
    const struct darwin_dirent *entry = search->results->gl_readdir(directory);
    if (!entry)
        return nullptr;
    search->entry = (struct dirent){.d_ino = 1, .d_type = DT_UNKNOWN};
    memccpy(search->entry.d_name, entry->d_name, '\0', sizeof search->entry.d_name - 1);
    return &search->entry;
}

static int file_type(int (*ask)(const char *, struct darwin_stat *), const char *path,
                     struct stat *host) {
    struct darwin_stat status = {};
    int result = ask(path, &status);
    host->st_mode = status.st_mode;
    return result;
}

static int program_stat(const char *path, struct stat *host) {
    return file_type(search->results->gl_stat, path, host);
}

static int program_lstat(const char *path, struct stat *host) {
    return file_type(search->results->gl_lstat, path, host);
}

static int find_matches(const char *pattern, int flags, struct search *request) {
    enum { DEFAULT_LIMIT = 1024 };
    struct darwin_glob_t *results = request->results;
    long host_flags;
    if (!flags_to_host(TABLE(glob_flags), flags, &host_flags))
        return DARWIN_GLOB_NOSYS;
    glob_t host = {
        .gl_pathc = flags & DARWIN_GLOB_APPEND ? results->gl_pathc : 0,
        .gl_pathv = flags & DARWIN_GLOB_APPEND ? results->gl_pathv : nullptr,
        .gl_offs = flags & (DARWIN_GLOB_APPEND | DARWIN_GLOB_DOOFFS) ? results->gl_offs : 0,
        .gl_opendir = results->gl_opendir,
        .gl_closedir = results->gl_closedir,
        .gl_readdir = read_program_directory,
        .gl_stat = program_stat,
        .gl_lstat = program_lstat,
    };
    size_t before = host.gl_pathc,
           limit = results->gl_matchc > 0 ? results->gl_matchc : DEFAULT_LIMIT;
    users_use_files_only();
    struct search *outer = search;
    search = request;
    int result = glob(pattern, (int)host_flags, report_error, &host);
    search = outer;

    results->gl_pathc = host.gl_pathc;
    results->gl_pathv = host.gl_pathv;
    results->gl_offs = host.gl_offs;
    results->gl_matchc = (int)(host.gl_pathc - before);
    bool is_magic = glob_pattern_p(pattern, !(flags & DARWIN_GLOB_NOESCAPE));
    results->gl_flags = (flags & ~DARWIN_GLOB_MAGCHAR) | (is_magic ? DARWIN_GLOB_MAGCHAR : 0);
    if ((flags & DARWIN_GLOB_LIMIT) && host.gl_pathc > limit) {
        errno = DARWIN_E2BIG;
        return DARWIN_GLOB_NOSPACE;
    }
    return (int)value_to_darwin(TABLE(glob_results), result, DARWIN_GLOB_NOSYS);
}

int darwin_glob(const char *pattern, int flags, int (*on_error)(const char *, int),
                struct darwin_glob_t *results) {
    results->gl_errfunc = on_error;
    return find_matches(pattern, flags, &(struct search){results});
}

int darwin_glob_b(const char *pattern, int flags, struct block *on_error,
                  struct darwin_glob_t *results) {
    results->gl_errfunc = nullptr;
    return find_matches(pattern, flags, &(struct search){results, on_error});
}

void darwin_globfree(struct darwin_glob_t *results) {
    globfree(&(glob_t){results->gl_pathc, results->gl_pathv, results->gl_offs});
    results->gl_pathv = nullptr;
}
