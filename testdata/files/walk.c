// fts, ftw, glob and wordexp.
#include "fixtures.h"

#include <dirent.h>
#include <fts.h>
#include <ftw.h>
#include <glob.h>
#include <wordexp.h>

static int by_name(const FTSENT **first, const FTSENT **second) {
    return strcmp((*first)->fts_name, (*second)->fts_name);
}

// Each visit as NAME:INFO. The entry called `special` gets the instruction.
static const char *walked(char *root, int options, const char *special, int instruction) {
    static char trail[256];
    char *end = trail;
    FTS *walk = fts_open((char *[]){root, nullptr}, options, by_name);
    for (FTSENT *entry; (entry = fts_read(walk));) {
        end += sprintf(end, "%s:%d ", entry->fts_name, entry->fts_info);
        if (strcmp(entry->fts_name, "c.c") == 0)
            CHECK(strcmp(entry->fts_path, "tree/sub/c.c") == 0 && entry->fts_level == 2);
        if (special && strcmp(entry->fts_name, special) == 0) {
            fts_set(walk, entry, instruction);
            special = nullptr;
        }
    }
    CHECK_EQUAL(errno, 0);
    fts_close(walk);
    return trail;
}

static void fts() {
    CHECK_STRING(walked("tree", FTS_PHYSICAL, nullptr, 0),
                 "tree:1 a.c:8 b.h:8 broken:12 sub:1 c.c:8 sub:6 up:12 tree:6 ");
    CHECK_STRING(walked("tree", FTS_LOGICAL, "sub", FTS_SKIP),
                 "tree:1 a.c:8 b.h:8 broken:13 sub:1 sub:6 up:2 tree:6 ");
    CHECK_STRING(walked("tree", FTS_PHYSICAL | FTS_NOSTAT, nullptr, 0),
                 "tree:1 a.c:11 b.h:11 broken:11 sub:1 c.c:11 sub:6 up:11 tree:6 ");
    CHECK_STRING(walked("tree", FTS_PHYSICAL, "up", FTS_FOLLOW),
                 "tree:1 a.c:8 b.h:8 broken:12 sub:1 c.c:8 sub:6 up:12 up:2 tree:6 ");
    CHECK_STRING(walked("./tree/a.c", FTS_PHYSICAL, nullptr, 0), "a.c:8 ");
    CHECK_STRING(walked("absent", FTS_PHYSICAL, "absent", FTS_AGAIN), "absent:10 absent:10 ");

    FTS *walk = fts_open_b((char *[]){"tree/", nullptr}, FTS_PHYSICAL,
                           ^(const FTSENT **first, const FTSENT **second) {
                               return by_name(first, second);
                           });
    CHECK_STRING(fts_children(walk, 0)->fts_path, "tree/");
    fts_read(walk);
    FTSENT *children = fts_children(walk, 0);
    CHECK_EQUAL(children->fts_link->fts_statp->st_size, 2);
    CHECK(fts_read(walk) == children);
    CHECK_STRING(children->fts_accpath, "tree/a.c");
    CHECK_EQUAL(fts_close(walk), 0);
}

static int seen[FTW_SLN + 1];

static int tally(const char *path, const struct stat *status, int kind, struct FTW *position) {
    seen[kind]++;
    CHECK_EQUAL(status_of(path + position->base).st_ino, status->st_ino);
    return 0;
}

static int stop_at_file(const char *path, const struct stat *status, int kind) {
    return kind == FTW_F ? 7 : 0;
}

static void expansion() {
    glob_t found = {.gl_offs = 1};
    CHECK_EQUAL(glob("tree/*.{h,c}", GLOB_BRACE | GLOB_DOOFFS, nullptr, &found), 0);
    CHECK_EQUAL(glob("tree/s?b", GLOB_APPEND | GLOB_DOOFFS | GLOB_MARK, nullptr, &found), 0);
    CHECK(found.gl_pathc == 3 && found.gl_matchc == 1 && (found.gl_flags & GLOB_MAGCHAR));
    CHECK(!found.gl_pathv[0] && !found.gl_pathv[4]);
    CHECK_STRING(found.gl_pathv[1], "tree/b.h");
    CHECK_STRING(found.gl_pathv[3], "tree/sub/");
    globfree(&found);
    CHECK_EQUAL(glob("*.none", 0, nullptr, &found), GLOB_NOMATCH);

    found = (glob_t){.gl_opendir = (void *)opendir,
                     .gl_readdir = (void *)readdir,
                     .gl_closedir = (void *)closedir,
                     .gl_stat = stat,
                     .gl_lstat = lstat};
    CHECK_EQUAL(glob("tree/s*/*.c", GLOB_ALTDIRFUNC, nullptr, &found), 0);
    CHECK_STRING(found.gl_pathv[0], "tree/sub/c.c");

    wordexp_t words;
    setenv("FOLDER", "tree", 1);
    CHECK_EQUAL(wordexp("'a b' $FOLDER/*.h", &words, 0), 0);
    CHECK_EQUAL(words.we_wordc, 2);
    CHECK_STRING(words.we_wordv[1], "tree/b.h");
    wordfree(&words);
    CHECK_EQUAL(wordexp("$(true)", &words, WRDE_NOCMD), WRDE_CMDSUB);
    CHECK_EQUAL(wordexp("a;b", &words, 0), WRDE_BADCHAR);
}

int main() {
    make_tree();
    fts();
    CHECK_EQUAL(nftw("tree", tally, 4, FTW_PHYS | FTW_DEPTH | FTW_CHDIR), 0);
    CHECK(seen[FTW_F] == 3 && seen[FTW_SL] == 2 && seen[FTW_DP] == 2 && seen[FTW_D] == 0);
    CHECK_EQUAL(ftw("tree", stop_at_file, 4), 7);
    CHECK_FAILS(ftw("absent", stop_at_file, 4), ENOENT);
    expansion();
}
