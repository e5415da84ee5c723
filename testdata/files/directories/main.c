// Directories and volumes, with either width of inode number.
#include "../fixtures.h"

#include <dirent.h>
#include <sys/event.h>
#include <sys/mount.h>
#include <sys/statvfs.h>

enum { FILES = 1500 };

static int count_rest(DIR *directory) {
    int count = 0;
    errno = 0;
    for (struct dirent *entry; (entry = readdir(directory)); count++)
        CHECK_EQUAL(entry->d_namlen, strlen(entry->d_name));
    CHECK_EQUAL(errno, 0);
    return count;
}

static void streams() {
    DIR *directory = opendir("many");
    CHECK_EQUAL(count_rest(directory), FILES + 2);
    rewinddir(directory);
    struct dirent entry, *result;
    do
        CHECK(readdir_r(directory, &entry, &result) == 0 && result == &entry);
    while (entry.d_type != DT_REG);
    struct stat status;
    CHECK_EQUAL(fstatat(dirfd(directory), entry.d_name, &status, 0), 0);
    CHECK(status.st_ino == entry.d_ino && status.st_size == 2 && S_ISREG(status.st_mode));

    long position = telldir(directory);
    int rest = count_rest(directory);
    seekdir(directory, position);
    CHECK_EQUAL(count_rest(directory), rest);
    CHECK_EQUAL(closedir(directory), 0);
    CHECK(!opendir("many/0000") && errno == ENOTDIR);
    CHECK(!fdopendir(open("many/0000", O_RDONLY)) && errno == ENOTDIR);
}

static int ends_in_zeros(const struct dirent *entry) {
    return strstr(entry->d_name, "000") != nullptr;
}

static void scanning() {
    struct dirent **list;
    CHECK_EQUAL(scandir("many", &list, ends_in_zeros, alphasort), 11);
    CHECK_STRING(list[0]->d_name, "0000");
    CHECK_STRING(list[10]->d_name, "1000");
#if __DARWIN_64_BIT_INO_T
    CHECK_EQUAL(scandir_b("many", &list, nullptr,
                          ^(const struct dirent **first, const struct dirent **second) {
                              return alphasort(second, first);
                          }),
                FILES + 2);
    CHECK_STRING(list[0]->d_name, "1499");
#endif
}

#if __DARWIN_64_BIT_INO_T
ssize_t __getdirentries64(int, char *, size_t, long *);
#define getdirentries __getdirentries64
#endif

static void raw_entries() {
    alignas(struct dirent) char buffer[2000];
    int fd = open("many", O_RDONLY), count = 0;
    long position, size;
    while ((size = getdirentries(fd, buffer, sizeof buffer, &position)) > 0)
        for (long at = 0; at < size; at += ((struct dirent *)(buffer + at))->d_reclen)
            count++;
    CHECK_EQUAL(size, 0);
    CHECK_EQUAL(count, FILES + 2);
}

static void own_descriptors_are_not_listed() {
    DIR *directory = opendir("/dev/fd");
    int before = count_rest(directory);
    CHECK_EQUAL(kevent(kqueue(), &(struct kevent){1, EVFILT_TIMER, EV_ADD, 0, 9999}, 1, nullptr, 0,
                       nullptr),
                0);
    rewinddir(directory);
    CHECK_EQUAL(count_rest(directory), before + 1);
    closedir(directory);
}

static void volumes() {
    struct statfs root, processes, all[1];
    CHECK_EQUAL(statfs("/", &root) | fstatfs(open("/proc/self", O_RDONLY), &processes), 0);
    CHECK_STRING(root.f_mntonname, "/");
    CHECK((root.f_flags & MNT_ROOTFS) && root.f_bsize >= 512);
    CHECK_STRING(processes.f_fstypename, "proc");
    CHECK_STRING(processes.f_mntonname, "/proc");
    CHECK(getfsstat(nullptr, 0, MNT_NOWAIT) > 1);
    CHECK_EQUAL(getfsstat(all, sizeof *all, MNT_WAIT), 1);
    CHECK(all->f_mntonname[0] == '/');
#if __DARWIN_64_BIT_INO_T
    struct statfs *mounted;
    CHECK(getmntinfo(&mounted, MNT_NOWAIT) > 1);
    CHECK_STRING(mounted->f_mntonname, all->f_mntonname);
#endif
    struct statvfs summary;
    CHECK_EQUAL(statvfs("/", &summary), 0);
    CHECK_EQUAL(summary.f_blocks * summary.f_frsize, root.f_blocks * root.f_bsize);
    CHECK_FAILS(statfs("absent", &root), ENOENT);
}

int main() {
    mkdir("many", 0755);
    put("many/0000", "hi");
    for (int i = 1; i < FILES; i++) {
        char name[16];
        snprintf(name, sizeof name, "many/%04d", i);
        link("many/0000", name);
    }
    streams();
    scanning();
    raw_entries();
    own_descriptors_are_not_listed();
    volumes();
}
