// copyfile, clonefile and removefile.
#include "fixtures.h"

#include <copyfile.h>
#include <sys/clonefile.h>
#include <sys/time.h>

// The SDK that the tests use lacks removefile.h.
enum { REMOVEFILE_RECURSIVE = 1, REMOVEFILE_KEEP_PARENT = 2 };
enum { REMOVEFILE_STATE_CONFIRM_CALLBACK = 1 };
enum { REMOVEFILE_PROCEED, REMOVEFILE_SKIP };
int removefile(const char *, void *, uint32_t);
void *removefile_state_alloc();
int removefile_state_set(void *, uint32_t, const void *);

static void files() {
    put("original", "text");
    put("copy", "something longer");
    setxattr("original", "org.x", "1", 1, 0, 0);
    utimes("original", (struct timeval[]){{1}, {2}});
    chmod("original", 0440);
    CHECK_FAILS(copyfile("original", "copy", nullptr, COPYFILE_ALL | COPYFILE_EXCL), EEXIST);
    CHECK_EQUAL(copyfile("original", "copy", nullptr, COPYFILE_ALL), 0);
    CHECK(status_of("copy").st_mtime == 2 && status_of("copy").st_mode == (S_IFREG | 0440));
    CHECK_STRING(contents("copy"), "text");
    CHECK_EQUAL(getxattr("copy", "org.x", nullptr, 0, 0, 0), 1);
    CHECK_EQUAL(copyfile("copy", nullptr, nullptr, COPYFILE_CHECK | COPYFILE_METADATA),
                COPYFILE_XATTR);

    link("original", "same");
    CHECK_EQUAL(copyfile("original", "same", nullptr, COPYFILE_DATA | COPYFILE_MOVE), 0);
    CHECK_STRING(contents("original"), "text");
    CHECK_EQUAL(copyfile("copy", "moved", nullptr, COPYFILE_DATA | COPYFILE_MOVE), 0);
    CHECK_FAILS(access("copy", F_OK), ENOENT);

    copyfile_state_t state = copyfile_state_alloc();
    off_t copied;
    CHECK_EQUAL(fcopyfile(open("original", O_RDONLY), creat("third", 0600), state, COPYFILE_DATA),
                0);
    CHECK(copyfile_state_get(state, COPYFILE_STATE_COPIED, &copied) == 0 && copied == 4);
    CHECK_EQUAL(copyfile_state_free(state), 0);
}

static int skip_sub(int what, int stage, copyfile_state_t state, const char *from, const char *to,
                    void *finished) {
    *(int *)finished += what == COPYFILE_RECURSE_FILE && stage == COPYFILE_FINISH;
    return strcmp(from, "tree/sub") == 0 ? COPYFILE_SKIP : COPYFILE_CONTINUE;
}

static void trees() {
    make_tree();
    CHECK_EQUAL(copyfile("tree", "second", nullptr, COPYFILE_ALL | COPYFILE_RECURSIVE), 0);
    CHECK_STRING(contents("second/sub/c.c"), "ccc");
    CHECK(S_ISLNK(status_of("second/up").st_mode));

    int finished = 0;
    copyfile_state_t state = copyfile_state_alloc();
    copyfile_state_set(state, COPYFILE_STATE_STATUS_CB, skip_sub);
    copyfile_state_set(state, COPYFILE_STATE_STATUS_CTX, &finished);
    CHECK_EQUAL(copyfile("tree", "second", state, COPYFILE_ALL | COPYFILE_RECURSIVE), 0);
    CHECK_EQUAL(finished, 4);
    CHECK_STRING(contents("second/tree/b.h"), "bb");
    CHECK_FAILS(access("second/tree/sub", F_OK), ENOENT);
    copyfile_state_free(state);
}

static void clones() {
    CHECK_EQUAL(clonefile("tree", "cloned", 0), 0);
    CHECK_STRING(contents("cloned/sub/c.c"), "ccc");
    CHECK_FAILS(clonefile("tree", "cloned", 0), EEXIST);
    CHECK_EQUAL(clonefile("tree/broken", "dangling", CLONE_NOFOLLOW), 0);
    CHECK(S_ISLNK(status_of("dangling").st_mode));
    CHECK_EQUAL(fclonefileat(open("original", O_RDONLY), open("cloned", O_RDONLY), "twin", 0), 0);
    CHECK_EQUAL(status_of("cloned/twin").st_mtime, 2);
    CHECK_FAILS(clonefile("original", "absent/twin", 0), ENOENT);
}

static int spare_sub(void *state, const char *path, void *context) {
    return strcmp(path, "second/sub") == 0 ? REMOVEFILE_SKIP : REMOVEFILE_PROCEED;
}

static void removal() {
    void *state = removefile_state_alloc();
    removefile_state_set(state, REMOVEFILE_STATE_CONFIRM_CALLBACK, spare_sub);
    CHECK_EQUAL(removefile("second", state, REMOVEFILE_RECURSIVE | REMOVEFILE_KEEP_PARENT), 0);
    CHECK_STRING(contents("second/sub/c.c"), "ccc");
    CHECK_FAILS(access("second/a.c", F_OK), ENOENT);

    symlink("../tree", "cloned/outside");
    CHECK_FAILS(removefile("cloned", nullptr, 0), ENOTEMPTY);
    CHECK_EQUAL(removefile("cloned", nullptr, REMOVEFILE_RECURSIVE | REMOVEFILE_KEEP_PARENT), 0);
    CHECK_EQUAL(rmdir("cloned"), 0);
    CHECK_STRING(contents("tree/a.c"), "a");
    CHECK_EQUAL(removefile("second", nullptr, REMOVEFILE_RECURSIVE), 0);
    CHECK_FAILS(removefile("second", nullptr, REMOVEFILE_RECURSIVE), ENOENT);
}

int main() {
    files();
    trees();
    clones();
    removal();
}
