#include "system/core/errors.h"

#include "mydyld/loader.h"
#include "system/core/translate.h"

// Linux has no EOPNOTSUPP apart from ENOTSUP, and no ENOATTR: their callers know which is meant.
static const struct translation errors[] = {
    SAME_NAME(EDEADLK),
    SAME_NAME(EAGAIN),
    SAME_NAME(EINPROGRESS),
    SAME_NAME(EALREADY),
    SAME_NAME(ENOTSOCK),
    SAME_NAME(EDESTADDRREQ),
    SAME_NAME(EMSGSIZE),
    SAME_NAME(EPROTOTYPE),
    SAME_NAME(ENOPROTOOPT),
    SAME_NAME(EPROTONOSUPPORT),
    SAME_NAME(ESOCKTNOSUPPORT),
    SAME_NAME(ENOTSUP),
    SAME_NAME(EPFNOSUPPORT),
    SAME_NAME(EAFNOSUPPORT),
    SAME_NAME(EADDRINUSE),
    SAME_NAME(EADDRNOTAVAIL),
    SAME_NAME(ENETDOWN),
    SAME_NAME(ENETUNREACH),
    SAME_NAME(ENETRESET),
    SAME_NAME(ECONNABORTED),
    SAME_NAME(ECONNRESET),
    SAME_NAME(ENOBUFS),
    SAME_NAME(EISCONN),
    SAME_NAME(ENOTCONN),
    SAME_NAME(ESHUTDOWN),
    SAME_NAME(ETOOMANYREFS),
    SAME_NAME(ETIMEDOUT),
    SAME_NAME(ECONNREFUSED),
    SAME_NAME(ELOOP),
    SAME_NAME(ENAMETOOLONG),
    SAME_NAME(EHOSTDOWN),
    SAME_NAME(EHOSTUNREACH),
    SAME_NAME(ENOTEMPTY),
    SAME_NAME(EUSERS),
    SAME_NAME(EDQUOT),
    SAME_NAME(ESTALE),
    SAME_NAME(EREMOTE),
    SAME_NAME(ENOLCK),
    SAME_NAME(ENOSYS),
    SAME_NAME(EOVERFLOW),
    SAME_NAME(ECANCELED),
    SAME_NAME(EIDRM),
    SAME_NAME(ENOMSG),
    SAME_NAME(EILSEQ),
    SAME_NAME(EBADMSG),
    SAME_NAME(EMULTIHOP),
    SAME_NAME(ENODATA),
    SAME_NAME(ENOLINK),
    SAME_NAME(ENOSR),
    SAME_NAME(ENOSTR),
    SAME_NAME(EPROTO),
    SAME_NAME(ETIME),
    SAME_NAME(ENOTRECOVERABLE),
    SAME_NAME(EOWNERDEAD),
    // Linux has a finer number where Darwin has none.
    {DARWIN_EBADF, EBADFD},
    {DARWIN_ENXIO, ENOMEDIUM},
    {DARWIN_EHOSTDOWN, ENONET},
    {DARWIN_EBADEXEC, ELIBBAD},
};

static bool same_on_both(int error) { return error <= ERANGE && error != EAGAIN; }

int errno_to_darwin(int host) {
    return same_on_both(host) ? host : value_to_darwin(TABLE(errors), host, DARWIN_EIO);
}

long darwin_fail_from_host() { return darwin_fail(errno_to_darwin(errno)); }

void stop_program(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    loader_vhalt(format, arguments);
}
