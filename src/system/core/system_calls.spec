# Darwin's system-call stubs fail with -1 in the whole register, even where C declares an int, and
# callers written in assembly (Go's, for one) compare all 64 bits. These are the exports of
# libsystem_kernel that return an int and can fail.
widen __pthread_kill __sysctl __ulock_wait __ulock_wait2 __ulock_wake accept access adjtime
widen aio_cancel aio_error aio_fsync aio_read aio_suspend aio_write bind chdir chflags chmod chown
widen chroot clonefile clonefileat close connect connectx disconnectx dup dup2 exchangedata execve
widen faccessat fchdir fchflags fchmod fchmodat fchown fchownat fclonefileat fcntl fdatasync ffsctl
widen fgetattrlist flock fremovexattr fsctl fsetattrlist fsetxattr fstat fstat64 fstatat fstatat64
widen fstatfs fstatfs64 fsync ftruncate futimens futimes getattrlist getattrlistat getattrlistbulk
widen getdirentries getentropy getfsstat getfsstat64 getgroups gethostuuid getitimer getpeername
widen getpgid getpriority getrlimit getrusage getsid getsockname getsockopt ioctl kevent kevent64
widen kill kqueue lchown link linkat lio_listio listen lstat lstat64 madvise mincore minherit mkdir
widen mkdirat mkfifo mkfifoat mknod mknodat mlock mlockall mprotect msgctl msgget msgsnd msync
widen munlock munlockall munmap open openat pipe poll posix_madvise pselect removexattr rename
widen renameat renameatx_np renamex_np rmdir searchfs select sem_close sem_destroy sem_getvalue
widen sem_init sem_post sem_trywait sem_unlink sem_wait semctl semget semop sendfile setattrlist
widen setattrlistat setegid seteuid setgid setgroups setitimer setpgid setpriority setregid setreuid
widen setrlimit setsid setsockopt setuid setxattr shm_open shm_unlink shmctl shmdt shmget shutdown
widen sigpending sigprocmask sigsuspend socket socketpair stat stat64 statfs statfs64 symlink
widen symlinkat truncate unlink unlinkat utimensat utimes wait4 waitid
