#include "system/files/locks.h"

#include "system/core/errors.h"
#include "system/core/translate.h"

#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

static const struct translation lock_types[] = {SAME_NAME(F_RDLCK), SAME_NAME(F_WRLCK),
                                                SAME_NAME(F_UNLCK)};

int lock_record(int fd, int command, struct darwin_flock *lock) {
    if (!lock)
        return darwin_fail(DARWIN_EFAULT);
    struct flock host = {
        .l_type = (short)value_to_host(TABLE(lock_types), lock->l_type, -1),
        .l_whence = lock->l_whence,
        .l_start = lock->l_start,
        .l_len = lock->l_len,
    };
    if (fcntl(fd, command, &host) < 0)
        return darwin_fail_from_host();
    if (command != F_GETLK && command != F_OFD_GETLK)
        return 0;
    if (host.l_type != F_UNLCK)
        *lock = (struct darwin_flock){host.l_start, host.l_len, host.l_pid, 0, host.l_whence};
    lock->l_type = (int16_t)value_to_darwin(TABLE(lock_types), host.l_type, 0);
    return 0;
}

// Linux cannot wait for a lock with a time limit, so this keeps trying.
int lock_record_until_timeout(int fd, int command, struct darwin_flocktimeout *request) {
    enum { RETRIES_A_SECOND = 200, INTERVAL = 1000000000 / RETRIES_A_SECOND };
    if (!request)
        return darwin_fail(DARWIN_EFAULT);
    double retries = (double)request->timeout.tv_sec * RETRIES_A_SECOND +
                     (double)request->timeout.tv_nsec / INTERVAL;
    for (long tried = 0; lock_record(fd, command, &request->fl) < 0; tried++) {
        if (errno != DARWIN_EAGAIN)
            return -1;
        if ((double)tried >= retries)
            return darwin_fail(DARWIN_ETIMEDOUT);
        if (nanosleep(&(struct timespec){0, INTERVAL}, nullptr) < 0)
            return darwin_fail_from_host();
    }
    return 0;
}

// F_TEST's EACCES is EAGAIN on Darwin.
int darwin_lockf(int fd, int command, off_t length) {
    if (lockf(fd, command, length) == 0)
        return 0;
    return errno == EACCES ? darwin_fail(DARWIN_EAGAIN) : darwin_fail_from_host();
}
