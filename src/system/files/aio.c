// Darwin takes requests only for seekable files, which never wait for another party. So each is
// carried out as it is made, and what remains is to keep its result.
#include "system/descriptors/descriptors.h"
#include "system/files/aio_abi.h"
#include "system/files/place.h"
#include "system/signals/signals.h"

#include <stdatomic.h>
#include <unistd.h>

enum { MAX_REQUESTS = 90 }; // kern.aiomax
enum { FLUSH = -1 };        // beside the LIO_ operations

// There is no lock, since a signal handler may collect a result.
static struct outcome {
    _Atomic(const struct darwin_aiocb *) request;
    ssize_t result;
    int error;
} outcomes[MAX_REQUESTS];

static struct outcome *outcome_of(const struct darwin_aiocb *request) {
    for (int i = 0; request && i < MAX_REQUESTS; i++)
        if (outcomes[i].request == request)
            return &outcomes[i];
    return nullptr;
}

static struct outcome *claim_outcome(const struct darwin_aiocb *request) {
    struct outcome *outcome = outcome_of(request);
    for (int i = 0; !outcome && i < MAX_REQUESTS; i++)
        if (atomic_compare_exchange_strong(&outcomes[i].request,
                                           &(const struct darwin_aiocb *){nullptr}, request))
            outcome = &outcomes[i];
    return outcome;
}

static bool can_notify(const struct darwin_sigevent *event) {
    return event->sigev_notify == DARWIN_SIGEV_NONE ||
           (event->sigev_notify == DARWIN_SIGEV_SIGNAL && signal_to_host(event->sigev_signo) > 0);
}

static void notify(const struct darwin_sigevent *event) {
    if (event->sigev_notify == DARWIN_SIGEV_SIGNAL)
        darwin_kill(getpid(), event->sigev_signo);
}

static ssize_t carry_out(const struct darwin_aiocb *request, int operation, int status_flags) {
    int fd = request->aio_fildes;
    if (operation == DARWIN_LIO_READ)
        return darwin_pread(fd, request->aio_buf, request->aio_nbytes, request->aio_offset);
    if (operation == FLUSH)
        return darwin_result(fsync(fd));
    if (status_flags & DARWIN_O_APPEND)
        return darwin_write(fd, request->aio_buf, request->aio_nbytes);
    return darwin_pwrite(fd, request->aio_buf, request->aio_nbytes, request->aio_offset);
}

static int submit(const struct darwin_aiocb *request, int operation) {
    if (!request || request->aio_offset < 0 || !can_notify(&request->aio_sigevent))
        return darwin_fail(DARWIN_EINVAL);
    int flags = darwin_fcntl(request->aio_fildes, DARWIN_F_GETFL, 0);
    int wrong_access = operation == DARWIN_LIO_READ ? DARWIN_O_WRONLY : DARWIN_O_RDONLY;
    if (flags < 0 || (flags & DARWIN_O_ACCMODE) == wrong_access)
        return darwin_fail(DARWIN_EBADF);
    if (darwin_lseek(request->aio_fildes, 0, SEEK_CUR) < 0)
        return -1;
    struct outcome *outcome = claim_outcome(request);
    if (!outcome)
        return darwin_fail(DARWIN_EAGAIN);
    outcome->result = carry_out(request, operation, flags);
    outcome->error = outcome->result < 0 ? errno : 0;
    notify(&request->aio_sigevent);
    return 0;
}

int darwin_aio_read(const struct darwin_aiocb *request) { return submit(request, DARWIN_LIO_READ); }
int darwin_aio_write(const struct darwin_aiocb *request) {
    return submit(request, DARWIN_LIO_WRITE);
}

int darwin_aio_fsync(int kind, const struct darwin_aiocb *request) {
    bool known = kind == 0 || kind == DARWIN_O_SYNC || kind == DARWIN_O_DSYNC;
    return known ? submit(request, FLUSH) : darwin_fail(DARWIN_EINVAL);
}

int darwin_lio_listio(int mode, const struct darwin_aiocb *const *requests, int count,
                      const struct darwin_sigevent *event) {
    if ((mode != DARWIN_LIO_WAIT && mode != DARWIN_LIO_NOWAIT) || count < 1 ||
        count > DARWIN_AIO_LISTIO_MAX || (event && !can_notify(event)))
        return darwin_fail(DARWIN_EINVAL);
    bool failed = false;
    for (int i = 0; i < count; i++) {
        int operation = requests[i] ? requests[i]->aio_lio_opcode : DARWIN_LIO_NOP;
        if (operation == DARWIN_LIO_READ || operation == DARWIN_LIO_WRITE)
            failed |= submit(requests[i], operation) < 0;
        else
            failed |= operation != DARWIN_LIO_NOP;
    }
    if (event && mode == DARWIN_LIO_NOWAIT)
        notify(event);
    return failed ? darwin_fail(DARWIN_EIO) : 0;
}

int darwin_aio_error(const struct darwin_aiocb *request) {
    const struct outcome *outcome = outcome_of(request);
    return outcome ? outcome->error : darwin_fail(DARWIN_EINVAL);
}

ssize_t darwin_aio_return(const struct darwin_aiocb *request) {
    struct outcome *outcome = outcome_of(request);
    if (!outcome)
        return darwin_fail(DARWIN_EINVAL);
    ssize_t result = outcome->result;
    outcome->request = nullptr;
    return result;
}

int darwin_aio_suspend(const struct darwin_aiocb *const *requests, int count) {
    for (int i = 0; i < count; i++)
        if (outcome_of(requests[i]))
            return 0;
    return darwin_fail(DARWIN_EINVAL);
}

int darwin_aio_cancel(int fd) { return descriptor_is_open(fd) ? DARWIN_AIO_ALLDONE : -1; }
