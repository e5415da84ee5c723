// Darwin's System V IPC. The IPC_, SHM_, SEM_ and MSG_ flags and struct sembuf are Linux's.
// sdk: sys/ipc.h sys/shm.h sys/sem.h sys/msg.h semaphore.h
#pragma once

#include <stdint.h>

enum {
    DARWIN_IPC_RMID = 0,
    DARWIN_IPC_SET = 1,
    DARWIN_IPC_STAT = 2,
    DARWIN_GETNCNT = 3,
    DARWIN_GETPID = 4,
    DARWIN_GETVAL = 5,
    DARWIN_GETALL = 6,
    DARWIN_GETZCNT = 7,
    DARWIN_SETVAL = 8,
    DARWIN_SETALL = 9,
};

enum { DARWIN_SEM_VALUE_MAX = 32767 };

#pragma pack(push, 4)

struct darwin_ipc_perm {
    uint32_t uid, gid, cuid, cgid;
    uint16_t mode, _seq;
    int32_t _key;
};

struct darwin_shmid_ds {
    struct darwin_ipc_perm shm_perm;
    uint64_t shm_segsz;
    int32_t shm_lpid, shm_cpid;
    uint16_t shm_nattch;
    int64_t shm_atime, shm_dtime, shm_ctime;
    void *shm_internal;
};

struct darwin_semid_ds {
    struct darwin_ipc_perm sem_perm;
    int32_t sem_base;
    uint16_t sem_nsems;
    int64_t sem_otime;
    int32_t sem_pad1;
    int64_t sem_ctime;
    int32_t sem_pad2, sem_pad3[4];
};

struct darwin_msqid_ds {
    struct darwin_ipc_perm msg_perm;
    int32_t msg_first, msg_last;
    uint64_t msg_cbytes, msg_qnum, msg_qbytes;
    int32_t msg_lspid, msg_lrpid;
    int64_t msg_stime;
    int32_t msg_pad1;
    int64_t msg_rtime;
    int32_t msg_pad2;
    int64_t msg_ctime;
    int32_t msg_pad3, msg_pad4[4];
};

#pragma pack(pop)
