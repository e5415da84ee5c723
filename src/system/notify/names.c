#include "system/notify/names.h"

#include "system/descriptors/host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Anyone can make a folder in /dev/shm, so one that is not the user's alone is refused.
static int open_folder(bool create) {
    char path[64];
    snprintf(path, sizeof path, "/dev/shm/mydyld-notify-%u", geteuid());
    if (create)
        mkdir(path, S_IRWXU);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (folder < 0 || (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
                       !(status.st_mode & (S_IRWXG | S_IRWXO))))
        return folder;
    close(folder);
    errno = EACCES;
    return -1;
}

// A name may be long and hold any character, so the file is called by its FNV-1a hash.
static int open_name(const char *name, bool create) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char *character = name; *character; character++)
        hash = (hash ^ (unsigned char)*character) * 0x100000001b3;
    char file_name[32];
    snprintf(file_name, sizeof file_name, "%016lx", hash);

    int folder = open_folder(create);
    if (folder < 0)
        return -1;
    int file = openat(folder, file_name, O_RDWR | O_CLOEXEC | (create ? O_CREAT : 0), 0600);
    close(folder);
    return file;
}

// Each registration holds a shared lock, so that the last to go can tell that it is the last.
int notify_name_open(const char *name) {
    for (;;) {
        int file = open_name(name, true);
        if (file < 0)
            return -1;
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            notify_name_write(file, NOTIFY_STATE, 0); // left by a program that did not cancel
        flock(file, LOCK_SH);
        struct stat status;
        if (fstat(file, &status) != 0 || status.st_nlink)
            return file;
        close(file); // removed meanwhile
    }
}

void notify_name_leave(int file) {
    char path[128] = "";
    if (flock(file, LOCK_EX | LOCK_NB) == 0 &&
        readlink(link_to_descriptor(file).path, path, sizeof path - 1) > 0)
        unlink(path);
}

// Unlike a count, the time needs no lock for two posts to leave different values.
bool notify_name_post(const char *name) {
    int file = open_name(name, false);
    if (file < 0)
        return errno == ENOENT; // nobody has asked to hear of it
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    bool is_posted =
        notify_name_write(file, NOTIFY_POSTS, (uint64_t)now.tv_sec << 32 | now.tv_nsec);
    close(file);
    return is_posted;
}

uint64_t notify_name_read(int file, enum notify_field field) {
    uint64_t value;
    return pread(file, &value, sizeof value, field * sizeof value) == sizeof value ? value : 0;
}

bool notify_name_write(int file, enum notify_field field, uint64_t value) {
    return pwrite(file, &value, sizeof value, field * sizeof value) == sizeof value;
}
