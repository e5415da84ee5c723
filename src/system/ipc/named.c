// POSIX shared memory and semaphores. Darwin has only named semaphores.
#include "system/core/errors.h"
#include "system/files/files.h"
#include "system/ipc/abi.h"

#include <fcntl.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { MAX_NAME = 31, MAX_SEMAPHORES = 10000 }; // PSEMNAMLEN, and kern.posix.sem.max

// Darwin's names may have slashes anywhere; the host's are the names of files.
static bool name_to_host(const char *name, char host[MAX_NAME + 1]) {
    if (strlen(name) > MAX_NAME) {
        errno = DARWIN_ENAMETOOLONG;
        return false;
    }
    memcpy(host, name, strlen(name) + 1);
    for (char *slash = host + (*host == '/'); (slash = strchr(slash, '/'));)
        *slash = '\\';
    return true;
}

int darwin_shm_open(const char *name, int flags, int mode) {
    char host_name[MAX_NAME + 1];
    int host_flags;
    if (!open_flags_to_host(flags, &host_flags))
        return darwin_fail(DARWIN_EINVAL);
    if (!name_to_host(name, host_name))
        return -1;
    return darwin_result(shm_open(host_name, host_flags, mode & ACCESSPERMS));
}

int darwin_shm_unlink(const char *name) {
    char host[MAX_NAME + 1];
    return name_to_host(name, host) ? darwin_result(shm_unlink(host)) : -1;
}

// As on Darwin, a "sem_t *" is really a small number, here an index. A program that ignores the
// failure of sem_init thus gets EBADF, where the host's calls would overrun its 4-byte sem_t.
static _Atomic(sem_t *) semaphores[MAX_SEMAPHORES];

long darwin_sem_open(const char *name, int flags, int mode, unsigned value) {
    char host_name[MAX_NAME + 1];
    int host_flags;
    open_flags_to_host(flags & (DARWIN_O_CREAT | DARWIN_O_EXCL), &host_flags);
    if ((flags & DARWIN_O_CREAT) && value > DARWIN_SEM_VALUE_MAX)
        return darwin_fail(DARWIN_EINVAL);
    if (!name_to_host(name, host_name))
        return -1;
    sem_t *opened = sem_open(host_name, host_flags, mode & ACCESSPERMS, value);
    if (opened == SEM_FAILED)
        return darwin_fail_from_host();
    for (long handle = 1; handle < MAX_SEMAPHORES; handle++)
        if (atomic_compare_exchange_strong(&semaphores[handle], &(sem_t *){nullptr}, opened))
            return handle;
    sem_close(opened);
    return darwin_fail(DARWIN_EMFILE);
}

static int operate(int operation(sem_t *), uintptr_t handle) {
    sem_t *semaphore = handle < MAX_SEMAPHORES ? semaphores[handle] : nullptr;
    return semaphore ? darwin_result(operation(semaphore)) : darwin_fail(DARWIN_EBADF);
}

int darwin_sem_wait(uintptr_t handle) { return operate(sem_wait, handle); }
int darwin_sem_trywait(uintptr_t handle) { return operate(sem_trywait, handle); }
int darwin_sem_post(uintptr_t handle) { return operate(sem_post, handle); }

int darwin_sem_close(uintptr_t handle) {
    sem_t *semaphore =
        handle < MAX_SEMAPHORES ? atomic_exchange(&semaphores[handle], nullptr) : nullptr;
    return semaphore ? darwin_result(sem_close(semaphore)) : darwin_fail(DARWIN_EBADF);
}

int darwin_sem_unlink(const char *name) {
    char host[MAX_NAME + 1];
    return name_to_host(name, host) ? darwin_result(sem_unlink(host)) : -1;
}

int missing_on_darwin_too() { return darwin_fail(DARWIN_ENOSYS); }
