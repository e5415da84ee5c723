ftok  wrap
shmget  wrap
shmat  wrap
shmctl  wrap
shmdt  errno
semget  errno
semop  errno
semctl  optional:3
msgget  errno
msgsnd  errno
msgsnd$NOCANCEL  errno
msgrcv  wrap
msgrcv$NOCANCEL  wrap
msgctl  wrap

shm_open  optional:2
sem_open  optional:2
shm_unlink  wrap
sem_wait  wrap
sem_wait$NOCANCEL  wrap
sem_trywait  wrap
sem_post  wrap
sem_close  wrap
sem_unlink  wrap
sem_init  fails  missing_on_darwin_too
sem_destroy  fails  missing_on_darwin_too
sem_getvalue  fails  missing_on_darwin_too
