// What the other subjects use of files. All take and give Darwin's flags, types and errno.
#pragma once

#include "system/files/abi.h"

#include <sys/types.h>
#include <sys/uio.h>

// Darwin's own flags (O_EXLOCK, O_SYMLINK...) have no partner: only darwin_openat honours them.
bool open_flags_to_host(int flags, int *host);
int open_flags_to_darwin(int host);

// Darwin's dev_t is signed, with 8 bits of major number over 24 of minor, and no Mac gives a
// negative one. So 7 bits of Linux's major, which is below 512, go there, and the rest lie above
// its 20-bit minor.
static inline int32_t device_to_darwin(uint32_t major, uint32_t minor) {
    return (int32_t)((major & 0x7f) << 24 | (major >> 7) << 20 | minor);
}

dev_t device_to_host(int32_t device);

int darwin_open(const char *path, int flags, int mode);
int darwin_openat(int directory, const char *path, int flags, int mode);
int darwin_fcntl(int fd, int command, intptr_t argument);
int darwin_mkstemp(char *template);

ssize_t darwin_read(int fd, void *buffer, size_t size);
ssize_t darwin_write(int fd, const void *buffer, size_t size);
ssize_t darwin_pread(int fd, void *buffer, size_t size, off_t offset);
ssize_t darwin_pwrite(int fd, const void *buffer, size_t size, off_t offset);
ssize_t darwin_readv(int fd, const struct iovec *parts, int count);
ssize_t darwin_writev(int fd, const struct iovec *parts, int count);
off_t darwin_lseek(int fd, off_t offset, int whence);

int darwin_stat(const char *path, struct darwin_stat *status);
int darwin_lstat(const char *path, struct darwin_stat *status);
int darwin_fstat(int fd, struct darwin_stat *status);
int darwin_fstatat(int directory, const char *path, struct darwin_stat *status, int flags);

int darwin_access(const char *path, int mode);
int darwin_faccessat(int directory, const char *path, int mode, int flags);
int darwin_mkdir(const char *path, int mode);
int darwin_mkdirat(int directory, const char *path, int mode);
int darwin_mkfifo(const char *path, int mode);
int darwin_unlink(const char *path);
int darwin_unlinkat(int directory, const char *path, int flags);
int darwin_rmdir(const char *path);
int darwin_rename(const char *from, const char *to);
int darwin_symlink(const char *target, const char *path);
ssize_t darwin_readlink(const char *path, char *target, size_t size);
char *darwin_realpath(const char *path, char *resolved);
char *darwin_getcwd(char *buffer, size_t size);

// As F_GETPATH.
int descriptor_path(int fd, char path[DARWIN_PATH_MAX]);

struct directory_stream;
struct directory_stream *darwin_opendir(const char *path);
struct directory_stream *darwin_fdopendir(int fd);
struct darwin_dirent *darwin_readdir(struct directory_stream *stream);
int darwin_closedir(struct directory_stream *stream);
