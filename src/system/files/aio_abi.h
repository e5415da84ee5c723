// Darwin's asynchronous I/O.
// sdk: aio.h signal.h
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    DARWIN_AIO_ALLDONE = 1,
    DARWIN_AIO_LISTIO_MAX = 16,
    DARWIN_SIGEV_NONE = 0,
    DARWIN_SIGEV_SIGNAL = 1,
    DARWIN_LIO_NOP = 0,
    DARWIN_LIO_READ = 1,
    DARWIN_LIO_WRITE = 2,
    DARWIN_LIO_NOWAIT = 1,
    DARWIN_LIO_WAIT = 2,
};

struct darwin_sigevent {
    int sigev_notify, sigev_signo;
    void *sigev_value, *unchecked_thread_start[2];
};

struct darwin_aiocb {
    int aio_fildes;
    int64_t aio_offset;
    void *aio_buf;
    size_t aio_nbytes;
    int aio_reqprio;
    struct darwin_sigevent aio_sigevent;
    int aio_lio_opcode;
};
