// Names, metadata, temporary files, and modes as text.
#include "fixtures.h"

#include <limits.h>
#include <sys/time.h>
#include <sys/types.h>

static void status() {
    umask(022);
    put("file", "hello");
    struct stat found = status_of("file");
    CHECK(found.st_mode == (S_IFREG | 0644) && found.st_size == 5 && found.st_nlink == 1);
    CHECK(found.st_uid == geteuid() && found.st_flags == 0);
    CHECK_EQUAL(status_of("/dev/null").st_rdev, makedev(1, 3));
    CHECK_FAILS(fstat(AT_FDCWD, &found), EBADF);
    CHECK_FAILS(stat("", &found), ENOENT);
    CHECK_FAILS(fstatat(AT_FDCWD, "file", &found, AT_REMOVEDIR), EINVAL);

    CHECK_EQUAL(utimes("file", (struct timeval[]){{1, 2}, {3, 4}}), 0);
    CHECK_EQUAL(
        utimensat(AT_FDCWD, "file", (struct timespec[]){{0, UTIME_NOW}, {0, UTIME_OMIT}}, 0), 0);
    found = status_of("file");
    CHECK(found.st_atime > 1 && found.st_mtime == 3 && found.st_mtimespec.tv_nsec == 4000);
    CHECK(found.st_birthtime <= 3);

    CHECK_EQUAL(chmod("file", 0400), 0);
    CHECK_EQUAL(status_of("file").st_mode, S_IFREG | 0400);
    CHECK_EQUAL(chflags("file", UF_NODUMP), 0);
    CHECK_EQUAL(status_of("file").st_flags, UF_NODUMP);
    CHECK_EQUAL(chflags("file", 0) | chmod("file", 0644) | chown("file", -1, getegid()), 0);
    CHECK_FAILS(access("file", X_OK), EACCES);
    CHECK_EQUAL(pathconf("file", _PC_NAME_MAX), 255);
    CHECK_EQUAL(pathconf("file", _PC_PATH_MAX), 1024);
    CHECK_FAILS(pathconf("file", 999), EINVAL);
}

static void names() {
    CHECK_EQUAL(mkpath_np("a/b//c/", 0700), 0);
    CHECK_EQUAL(status_of("a/b/c").st_mode, S_IFDIR | 0700);
    CHECK_EQUAL(mkpath_np("a/b", 0700), EEXIST);
    CHECK_EQUAL(mkpath_np("file", 0700), ENOTDIR);
    CHECK_FAILS(unlink("a"), EPERM);
    CHECK_FAILS(rmdir("a"), ENOTEMPTY);
    CHECK_EQUAL(unlinkat(open("a/b", O_RDONLY), "c", AT_REMOVEDIR), 0);

    CHECK_EQUAL(symlink("file", "soft") | link("soft", "hard") | mkfifo("fifo", 0600), 0);
    CHECK_EQUAL(status_of("hard").st_ino, status_of("file").st_ino);
    CHECK_EQUAL(linkat(AT_FDCWD, "soft", AT_FDCWD, "twin", 0), 0);
    CHECK(S_ISLNK(status_of("twin").st_mode) && S_ISFIFO(status_of("fifo").st_mode));
    symlink("loop", "loop");
    CHECK_FAILS(access("loop", F_OK), ELOOP);

    put("other", "other");
    CHECK_FAILS(renamex_np("other", "file", RENAME_EXCL), EEXIST);
    CHECK_EQUAL(renamex_np("other", "file", RENAME_SWAP), 0);
    CHECK_STRING(contents("file"), "other");
}

static void paths() {
    char resolved[PATH_MAX], expected[PATH_MAX], too_long[PATH_MAX + 1] = "";
    snprintf(expected, sizeof expected, "%s/file", getcwd(resolved, sizeof resolved));
    CHECK_STRING(realpath("a/../soft", resolved), expected);
    CHECK(!realpath("absent", resolved) && errno == ENOENT);
    CHECK(!getcwd(resolved, 2) && errno == ERANGE);
    char *allocated = getcwd(nullptr, 1);
    CHECK(allocated && strlen(allocated) > 1);
    free(allocated);
    memset(too_long, '/', PATH_MAX);
    CHECK_FAILS(access(too_long, F_OK), ENAMETOOLONG);
    CHECK_EQUAL(access(too_long + 1, F_OK), 0);
}

static void temporary_files() {
    char brief[] = "t.XXX", suffixed[] = "t.XXXXXXXXXX.c", folder[] = "d.XXXXXX", fixed[] = "file";
    CHECK(mkstemp(brief) >= 0);
    CHECK_EQUAL(status_of(brief).st_mode, S_IFREG | 0600);
    CHECK_EQUAL(fcntl(mkostemps(suffixed, 2, O_CLOEXEC), F_GETFD), FD_CLOEXEC);
    CHECK(strncmp(suffixed, "t.XXXX", 6) != 0 && strcmp(suffixed + 12, ".c") == 0);
    CHECK_EQUAL(status_of(mkdtemp(folder)).st_mode, S_IFDIR | 0700);
    CHECK_FAILS(mkstemp(fixed), EEXIST);
    CHECK_FAILS(mkostemp(brief, O_TRUNC), EINVAL);
}

static int after(const char *change, mode_t mode) {
    void *compiled = setmode(change);
    int result = compiled ? getmode(compiled, mode) : -1;
    free(compiled);
    return result;
}

static void text() {
    char mode[12], words[] = "uchg,dump nohidden", *rest = words;
    strmode(S_IFDIR | S_ISVTX | S_ISUID | 0657, mode);
    CHECK_STRING(mode, "drwSr-xrwt ");
    CHECK_EQUAL(after("u+x,go-r", 0644), 0700);
    CHECK_EQUAL(after("+w", 0444), 0644);
    CHECK_EQUAL(after("g=u-w,o=", 0705), 0750);
    CHECK_EQUAL(after("a+X", S_IFDIR | 0600), S_IFDIR | 0711);
    CHECK_EQUAL(after("4755", S_IFREG), S_IFREG | 04755);
    CHECK_EQUAL(after("u+q", 0), -1);

    unsigned long set, clear;
    CHECK_EQUAL(strtofflags(&rest, &set, &clear), 0);
    CHECK(set == UF_IMMUTABLE && clear == (UF_NODUMP | UF_HIDDEN));
    char *names = fflagstostr(UF_IMMUTABLE | UF_HIDDEN);
    CHECK_STRING(names, "uchg,hidden");
    free(names);
}

int main() {
    status();
    names();
    paths();
    temporary_files();
    text();
}
