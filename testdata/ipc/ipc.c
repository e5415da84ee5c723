#include "check.h"

#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/wait.h>
#include <unistd.h>

static void shared_memory() {
    struct shmid_ds status;
    int id = shmget(IPC_PRIVATE, 5000, IPC_CREAT | 0600);
    char *first = shmat(id, nullptr, 0), *second = shmat(id, nullptr, SHM_RDONLY);
    CHECK_EQUAL(shmctl(id, IPC_STAT, &status), 0);
    CHECK_EQUAL(shmctl(id, IPC_RMID, nullptr), 0);
    CHECK(status.shm_segsz == 5000 && status.shm_nattch == 2 && status.shm_cpid == getpid());
    CHECK_EQUAL(status.shm_perm.mode & 0777, 0600);
    CHECK((uintptr_t)first % SHMLBA == 0 && (uintptr_t)second % SHMLBA == 0);
    first[4999] = 'x';
    CHECK_EQUAL(second[4999], 'x');
    CHECK_EQUAL(shmdt(first) | shmdt(second), 0);
    CHECK_FAILS(shmdt(first), EINVAL);
}

static void semaphore_sets() {
    struct semid_ds status;
    unsigned short values[2] = {0, 3};
    int id = semget(IPC_PRIVATE, 2, IPC_CREAT | 0600);
    CHECK_EQUAL(semctl(id, 0, SETALL, values), 0);
    CHECK_FAILS(semop(id, &(struct sembuf){0, -1, IPC_NOWAIT}, 1), EAGAIN);
    CHECK_EQUAL(semop(id, &(struct sembuf){1, -1, SEM_UNDO}, 1), 0);
    CHECK_EQUAL(semctl(id, 1, GETVAL), 2);
    CHECK_EQUAL(semctl(id, 1, GETPID), getpid());
    CHECK_EQUAL(semctl(id, 0, SETVAL, (union semun){.val = 9}), 0);
    CHECK(semctl(id, 0, GETALL, values) == 0 && values[0] == 9);
    CHECK(semctl(id, 0, IPC_STAT, &status) == 0 && status.sem_nsems == 2);
    CHECK_EQUAL(semctl(id, 0, IPC_RMID), 0);
}

static void messages() {
    struct msqid_ds status;
    struct {
        long type;
        char text[8];
    } sent = {4, "hello"}, received;
    int id = msgget(IPC_PRIVATE, IPC_CREAT | 0600);
    CHECK_EQUAL(msgsnd(id, &sent, 6, 0), 0);
    CHECK(msgctl(id, IPC_STAT, &status) == 0 && status.msg_qnum == 1 && status.msg_cbytes == 6);
    CHECK_FAILS(msgrcv(id, &received, 8, 5, IPC_NOWAIT), ENOMSG);
    CHECK_EQUAL(msgrcv(id, &received, 8, 4, 0), 6);
    CHECK_STRING(received.text, "hello");
    CHECK_EQUAL(msgctl(id, IPC_RMID, nullptr), 0);
}

static void named_objects() {
    char name[32];
    snprintf(name, sizeof name, "mydyld/test.%d", getpid());
    int fd = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    CHECK_FAILS(shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600), EEXIST);
    sem_t *semaphore = sem_open(name, O_CREAT | O_EXCL, 0600, 0);
    CHECK_EQUAL(shm_unlink(name) | sem_unlink(name) | ftruncate(fd, 4), 0);
    CHECK(sem_open(name, 0) == SEM_FAILED && errno == ENOENT);
    CHECK_FAILS(shm_open("/a name of thirty-two characters", O_RDONLY), ENAMETOOLONG);

    int *shared = mmap(nullptr, 4, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    CHECK_FAILS(sem_trywait(semaphore), EAGAIN);
    if (fork() == 0) {
        *shared = 42;
        _exit(sem_post(semaphore));
    }
    CHECK(sem_wait(semaphore) == 0 && *shared == 42);
    wait(nullptr);
    CHECK_EQUAL(sem_close(semaphore), 0);
    CHECK_FAILS(sem_post(semaphore), EBADF);

    sem_t unnamed;
    CHECK_FAILS(sem_init(&unnamed, 0, 0), ENOSYS);
    CHECK_FAILS(sem_post(&unnamed), EBADF);
}

int main() {
    shared_memory();
    semaphore_sets();
    messages();
    named_objects();
}
