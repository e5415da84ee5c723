// open, reading and writing, and fcntl.
#include "fixtures.h"

#include <aio.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>

static void flags() {
    put("file", "hello");
    CHECK_FAILS(open("file", O_CREAT | O_EXCL, 0600), EEXIST);
    CHECK_FAILS(open("file", O_DIRECTORY), ENOTDIR);
    CHECK_FAILS(open("file", O_ACCMODE), EINVAL);
    CHECK_FAILS(open("file", O_EXEC), EACCES);
    CHECK(openat(open(".", O_SEARCH), "file", O_EVTONLY) >= 0);

    int fd = open("file", O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_SYNC);
    CHECK_EQUAL(fcntl(fd, F_GETFL), O_WRONLY | O_APPEND | O_SYNC);
    CHECK_EQUAL(fcntl(fd, F_GETFD), FD_CLOEXEC);
    CHECK_EQUAL(fcntl(fd, F_SETFL, O_NONBLOCK | O_SYNC), 0);
    CHECK_EQUAL(fcntl(fd, F_GETFL), O_WRONLY | O_NONBLOCK | O_SYNC);
    CHECK_EQUAL(fcntl(fd, F_DUPFD_CLOEXEC, 40), 40);
    CHECK_EQUAL(fcntl(40, F_GETFD), FD_CLOEXEC);
    CHECK_FAILS(fcntl(41, F_GETFD), EBADF);
    long (*volatile wide_fcntl)(int, int, ...) = (long (*)(int, int, ...))fcntl;
    CHECK_FAILS(wide_fcntl(41, F_GETFL), EBADF);

    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "socket"};
    CHECK_EQUAL(bind(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address), 0);
    CHECK_FAILS(open("socket", O_RDONLY), EOPNOTSUPP);
}

static void links() {
    char target[8] = "";
    struct stat status;
    CHECK_EQUAL(mkdir("real", 0755) | symlink("real", "alias") | symlink("file", "link"), 0);
    put("real/inner", "");
    CHECK_FAILS(open("link", O_NOFOLLOW), ELOOP);
    CHECK_FAILS(open("link", O_NOFOLLOW_ANY), ELOOP);
    CHECK_FAILS(open("alias/inner", O_NOFOLLOW_ANY), ELOOP);
    CHECK_FAILS(open("file/inner", O_NOFOLLOW_ANY), ENOTDIR);
    CHECK(open("./real//inner", O_NOFOLLOW_ANY) >= 0);
    CHECK_FAILS(fstatat(AT_FDCWD, "alias/inner", &status, AT_SYMLINK_NOFOLLOW_ANY), ELOOP);

    int fd = open("link", O_SYMLINK);
    CHECK(fstat(fd, &status) == 0 && S_ISLNK(status.st_mode));
    CHECK_EQUAL(freadlink(fd, target, sizeof target), 4);
    CHECK_STRING(target, "file");
    CHECK_EQUAL(futimens(fd, (struct timespec[]){{5}, {6}}), 0);
    CHECK_EQUAL(status_of("link").st_mtime, 6);
    CHECK(status_of("file").st_mtime > 6);
}

static void descriptor_names() {
    char name[20];
    int fd = open("log", O_WRONLY | O_CREAT, 0600);
    snprintf(name, sizeof name, "/dev/fd/%d", fd);
    write(fd, "one", 3);
    write(open(name, O_WRONLY | O_TRUNC), "two", 3);
    CHECK_STRING(contents("log"), "onetwo");
    CHECK_FAILS(open(name, O_RDONLY), EACCES);
    CHECK_FAILS(open("/dev/fd/999", O_RDONLY), EBADF);
}

static void transfers() {
    char first[3] = "", second[4] = "";
    int fd = open("data", O_RDWR | O_CREAT, 0600), ends[2];
    CHECK_EQUAL(writev(fd, (struct iovec[]){{"ab", 2}, {"cde", 3}}, 2), 5);
    CHECK_EQUAL(pwrite(fd, "C", 1, 2), 1);
    CHECK_EQUAL(preadv(fd, (struct iovec[]){{first, 2}, {second, 3}}, 2, 0), 5);
    CHECK_STRING(second, "Cde");
    CHECK_FAILS(read(fd, first, (size_t)INT_MAX + 1), EINVAL);
    CHECK_FAILS(writev(fd, nullptr, 0), EINVAL);
    CHECK_FAILS(pwrite(fd, "x", 1, -1), EINVAL);
    CHECK_EQUAL(lseek(fd, 1, SEEK_DATA), 1);
    CHECK_EQUAL(lseek(fd, 1, SEEK_HOLE), 5);

    struct stat status;
    pipe(ends);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    CHECK_FAILS(read(ends[0], first, 1), EAGAIN);
    write(ends[1], "abc", 3);
    CHECK(fstat(ends[0], &status) == 0 && status.st_size == 3);
    close(ends[0]);
    CHECK_EQUAL(fcntl(ends[1], F_SETNOSIGPIPE, 1), 0);
    CHECK_EQUAL(fcntl(ends[1], F_GETNOSIGPIPE), 1);
    CHECK_FAILS(write(ends[1], "x", 1), EPIPE);
    CHECK_FAILS(fcntl(ends[1], F_GETPATH, (char[PATH_MAX]){}), EBADF);
}

static void storage() {
    char path[PATH_MAX];
    int fd = open("store", O_RDWR | O_CREAT, 0600);
    fstore_t store = {F_ALLOCATEALL, F_PEOFPOSMODE, 0, 65536};
    CHECK_EQUAL(fcntl(fd, F_PREALLOCATE, &store), 0);
    CHECK(store.fst_bytesalloc == 65536 && status_of("store").st_blocks >= 128);
    CHECK_EQUAL(status_of("store").st_size, 0);
    pwrite(fd, "xy", 2, 4095);
    CHECK_EQUAL(fcntl(fd, F_PUNCHHOLE, &(fpunchhole_t){.fp_length = 4096}), 0);
    CHECK(pread(fd, path, 2, 4095) == 2 && path[0] == 0 && path[1] == 'y');
    CHECK_EQUAL(fcntl(fd, F_FULLFSYNC) | fcntl(fd, F_NOCACHE, 1) | fcntl(fd, F_RDAHEAD, 0), 0);
    CHECK_EQUAL(fcntl(fd, F_GETPATH, path), 0);
    CHECK_STRING(path, realpath("store", (char[PATH_MAX]){}));
}

static void locks() {
    put("locked", "precious");
    int holder = open("locked", O_RDWR | O_EXLOCK), status;
    CHECK_FAILS(open("locked", O_WRONLY | O_TRUNC | O_EXLOCK | O_NONBLOCK), EWOULDBLOCK);
    CHECK_STRING(contents("locked"), "precious");
    CHECK_FAILS(flock(open("locked", O_RDONLY), LOCK_SH | LOCK_NB), EWOULDBLOCK);
    CHECK_EQUAL(flock(holder, LOCK_UN), 0);
    close(open("locked", O_WRONLY | O_TRUNC | O_SHLOCK));
    CHECK_STRING(contents("locked"), "");

    struct flock lock = {.l_start = 2, .l_len = 3, .l_type = F_WRLCK};
    CHECK_EQUAL(fcntl(holder, F_SETLK, &lock), 0);
    if (fork() == 0) {
        struct flock found = {.l_type = F_RDLCK};
        CHECK_EQUAL(fcntl(holder, F_GETLK, &found), 0);
        CHECK(found.l_type == F_WRLCK && found.l_start == 2 && found.l_pid == getppid());
        CHECK_FAILS(fcntl(holder, F_SETLK, &lock), EAGAIN);
        CHECK_FAILS(fcntl(holder, F_SETLKWTIMEOUT, &(struct flocktimeout){lock, {0, 1000}}),
                    ETIMEDOUT);
        CHECK_FAILS(lockf(holder, F_TEST, 0), EAGAIN);
        _exit(0);
    }
    CHECK(wait(&status) > 0 && status == 0);
}

static void asynchronous() {
    char text[4] = "";
    struct aiocb request = {open("data", O_RDONLY), 2, text, 3};
    CHECK_EQUAL(aio_read(&request), 0);
    CHECK_EQUAL(aio_suspend((const struct aiocb *[]){&request}, 1, nullptr), 0);
    CHECK_EQUAL(aio_error(&request), 0);
    CHECK_EQUAL(aio_return(&request), 3);
    CHECK_STRING(text, "Cde");
    CHECK_FAILS(aio_return(&request), EINVAL);
    CHECK_FAILS(aio_write(&request), EBADF);

    struct aiocb change = {open("data", O_WRONLY), 1, "B", 1, .aio_lio_opcode = LIO_WRITE};
    CHECK_EQUAL(lio_listio(LIO_WAIT, (struct aiocb *[]){nullptr, &change}, 2, nullptr), 0);
    CHECK_EQUAL(aio_cancel(change.aio_fildes, &change), AIO_ALLDONE);
    CHECK_EQUAL(aio_return(&change), 1);
    CHECK_STRING(contents("data"), "aBCde");
}

int main() {
    flags();
    links();
    descriptor_names();
    transfers();
    storage();
    locks();
    asynchronous();
}
