// System V shared memory, semaphores and message queues.
#include "arch/arch.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/files/files.h"
#include "system/ipc/abi.h"

#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

#undef msg_cbytes // glibc's macro for its own __msg_cbytes

// Linux gives the other bits meanings of its own.
enum { GET_FLAGS = IPC_CREAT | IPC_EXCL | ACCESSPERMS };

static const struct translation commands[] = {
    SAME_NAME(IPC_RMID), SAME_NAME(IPC_SET), SAME_NAME(IPC_STAT), SAME_NAME(GETNCNT),
    SAME_NAME(GETPID),   SAME_NAME(GETVAL),  SAME_NAME(GETALL),   SAME_NAME(GETZCNT),
    SAME_NAME(SETVAL),   SAME_NAME(SETALL),
};

static bool takes_status(int command) {
    return command == DARWIN_IPC_SET || command == DARWIN_IPC_STAT;
}

// For the commands that shmctl and msgctl take, which have the same numbers on both systems.
static int check_command(int command, const void *status) {
    if (takes_status(command))
        return status ? 0 : darwin_fail(DARWIN_EFAULT);
    return command == DARWIN_IPC_RMID ? 0 : darwin_fail(DARWIN_EINVAL);
}

static struct ipc_perm permissions_to_host(const struct darwin_ipc_perm *permissions) {
    return (struct ipc_perm){
        .uid = permissions->uid, .gid = permissions->gid, .mode = permissions->mode & ACCESSPERMS};
}

static struct darwin_ipc_perm permissions_to_darwin(const struct ipc_perm *host) {
    return (struct darwin_ipc_perm){host->uid,  host->gid,   host->cuid, host->cgid,
                                    host->mode, host->__seq, host->__key};
}

int darwin_ftok(const char *path, int project) {
    struct darwin_stat status;
    if (darwin_stat(path, &status) < 0)
        return -1;
    return (int)((unsigned)project << 24 | (status.st_dev & 0xff) << 16 | (status.st_ino & 0xffff));
}

int darwin_shmget(key_t key, size_t size, int flags) {
    return darwin_result(shmget(key, size, flags & GET_FLAGS));
}

// Where the program's pages are larger than the host's, the segment goes in a hole of our choosing.
static void *attach_aligned(int id, int flags) {
    struct shmid_ds segment;
    if (shmctl(id, IPC_STAT, &segment) < 0)
        return MAP_FAILED;
    size_t host_page = getpagesize();
    size_t size = (segment.shm_segsz + host_page - 1) & -host_page;
    char *hole =
        mmap(nullptr, size + DARWIN_PAGE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (hole == MAP_FAILED)
        return MAP_FAILED;
    size_t before = -(uintptr_t)hole % DARWIN_PAGE_SIZE;
    void *attached = shmat(id, hole + before, flags | SHM_REMAP);
    if (attached == MAP_FAILED)
        munmap(hole + before, size);
    if (before)
        munmap(hole, before);
    munmap(hole + before + size, DARWIN_PAGE_SIZE - before);
    return attached;
}

long darwin_shmat(int id, uintptr_t address, int flags) {
    if (address % DARWIN_PAGE_SIZE && !(flags & SHM_RND))
        return darwin_fail(DARWIN_EINVAL);
    address -= address % DARWIN_PAGE_SIZE;
    if (!address && getpagesize() < DARWIN_PAGE_SIZE)
        return darwin_result((long)attach_aligned(id, flags & SHM_RDONLY));
    return darwin_result((long)shmat(id, (void *)address, flags & SHM_RDONLY));
}

int darwin_shmctl(int id, int command, struct darwin_shmid_ds *status) {
    struct shmid_ds host = {};
    if (check_command(command, status) < 0)
        return -1;
    if (command == DARWIN_IPC_SET)
        host.shm_perm = permissions_to_host(&status->shm_perm);
    if (shmctl(id, command, &host) < 0)
        return darwin_fail_from_host();
    if (command == DARWIN_IPC_STAT)
        *status = (struct darwin_shmid_ds){
            .shm_perm = permissions_to_darwin(&host.shm_perm),
            .shm_segsz = host.shm_segsz,
            .shm_lpid = host.shm_lpid,
            .shm_cpid = host.shm_cpid,
            .shm_nattch = host.shm_nattch,
            .shm_atime = host.shm_atime,
            .shm_dtime = host.shm_dtime,
            .shm_ctime = host.shm_ctime,
        };
    return 0;
}

// `argument` is a union semun.
int darwin_semctl(int id, int member, int command, void *argument) {
    if (!takes_status(command))
        return darwin_result(
            semctl(id, member, value_to_host(TABLE(commands), command, -1), argument));
    struct darwin_semid_ds *status = argument;
    struct semid_ds host = {};
    if (!status)
        return darwin_fail(DARWIN_EFAULT);
    if (command == DARWIN_IPC_SET)
        host.sem_perm = permissions_to_host(&status->sem_perm);
    if (semctl(id, member, command, &host) < 0)
        return darwin_fail_from_host();
    if (command == DARWIN_IPC_STAT)
        *status = (struct darwin_semid_ds){
            .sem_perm = permissions_to_darwin(&host.sem_perm),
            .sem_nsems = host.sem_nsems,
            .sem_otime = host.sem_otime,
            .sem_ctime = host.sem_ctime,
        };
    return 0;
}

int darwin_msgctl(int id, int command, struct darwin_msqid_ds *status) {
    struct msqid_ds host = {};
    if (check_command(command, status) < 0)
        return -1;
    if (command == DARWIN_IPC_SET) {
        host.msg_perm = permissions_to_host(&status->msg_perm);
        host.msg_qbytes = status->msg_qbytes;
    }
    if (msgctl(id, command, &host) < 0)
        return darwin_fail_from_host();
    if (command == DARWIN_IPC_STAT)
        *status = (struct darwin_msqid_ds){
            .msg_perm = permissions_to_darwin(&host.msg_perm),
            .msg_cbytes = host.__msg_cbytes,
            .msg_qnum = host.msg_qnum,
            .msg_qbytes = host.msg_qbytes,
            .msg_lspid = host.msg_lspid,
            .msg_lrpid = host.msg_lrpid,
            .msg_stime = host.msg_stime,
            .msg_rtime = host.msg_rtime,
            .msg_ctime = host.msg_ctime,
        };
    return 0;
}

ssize_t darwin_msgrcv(int id, void *message, size_t size, long type, int flags) {
    return darwin_result(msgrcv(id, message, size, type, flags & (IPC_NOWAIT | MSG_NOERROR)));
}
