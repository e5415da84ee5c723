// Darwin's error messages.
#include "system/core/errors.h"
#include "system/strings/strings.h"

#include <stdio.h>

const int darwin_sys_nerr = DARWIN_ELAST + 1;

const char *const darwin_sys_errlist[DARWIN_ELAST + 1] = {
    [0] = "Undefined error: 0",
    [DARWIN_EPERM] = "Operation not permitted",
    [DARWIN_ENOENT] = "No such file or directory",
    [DARWIN_ESRCH] = "No such process",
    [DARWIN_EINTR] = "Interrupted system call",
    [DARWIN_EIO] = "Input/output error",
    [DARWIN_ENXIO] = "Device not configured",
    [DARWIN_E2BIG] = "Argument list too long",
    [DARWIN_ENOEXEC] = "Exec format error",
    [DARWIN_EBADF] = "Bad file descriptor",
    [DARWIN_ECHILD] = "No child processes",
    [DARWIN_EDEADLK] = "Resource deadlock avoided",
    [DARWIN_ENOMEM] = "Cannot allocate memory",
    [DARWIN_EACCES] = "Permission denied",
    [DARWIN_EFAULT] = "Bad address",
    [DARWIN_ENOTBLK] = "Block device required",
    [DARWIN_EBUSY] = "Resource busy",
    [DARWIN_EEXIST] = "File exists",
    [DARWIN_EXDEV] = "Cross-device link",
    [DARWIN_ENODEV] = "Operation not supported by device",
    [DARWIN_ENOTDIR] = "Not a directory",
    [DARWIN_EISDIR] = "Is a directory",
    [DARWIN_EINVAL] = "Invalid argument",
    [DARWIN_ENFILE] = "Too many open files in system",
    [DARWIN_EMFILE] = "Too many open files",
    [DARWIN_ENOTTY] = "Inappropriate ioctl for device",
    [DARWIN_ETXTBSY] = "Text file busy",
    [DARWIN_EFBIG] = "File too large",
    [DARWIN_ENOSPC] = "No space left on device",
    [DARWIN_ESPIPE] = "Illegal seek",
    [DARWIN_EROFS] = "Read-only file system",
    [DARWIN_EMLINK] = "Too many links",
    [DARWIN_EPIPE] = "Broken pipe",
    [DARWIN_EDOM] = "Numerical argument out of domain",
    [DARWIN_ERANGE] = "Result too large",
    [DARWIN_EAGAIN] = "Resource temporarily unavailable",
    [DARWIN_EINPROGRESS] = "Operation now in progress",
    [DARWIN_EALREADY] = "Operation already in progress",
    [DARWIN_ENOTSOCK] = "Socket operation on non-socket",
    [DARWIN_EDESTADDRREQ] = "Destination address required",
    [DARWIN_EMSGSIZE] = "Message too long",
    [DARWIN_EPROTOTYPE] = "Protocol wrong type for socket",
    [DARWIN_ENOPROTOOPT] = "Protocol not available",
    [DARWIN_EPROTONOSUPPORT] = "Protocol not supported",
    [DARWIN_ESOCKTNOSUPPORT] = "Socket type not supported",
    [DARWIN_ENOTSUP] = "Operation not supported",
    [DARWIN_EPFNOSUPPORT] = "Protocol family not supported",
    [DARWIN_EAFNOSUPPORT] = "Address family not supported by protocol family",
    [DARWIN_EADDRINUSE] = "Address already in use",
    [DARWIN_EADDRNOTAVAIL] = "Can't assign requested address",
    [DARWIN_ENETDOWN] = "Network is down",
    [DARWIN_ENETUNREACH] = "Network is unreachable",
    [DARWIN_ENETRESET] = "Network dropped connection on reset",
    [DARWIN_ECONNABORTED] = "Software caused connection abort",
    [DARWIN_ECONNRESET] = "Connection reset by peer",
    [DARWIN_ENOBUFS] = "No buffer space available",
    [DARWIN_EISCONN] = "Socket is already connected",
    [DARWIN_ENOTCONN] = "Socket is not connected",
    [DARWIN_ESHUTDOWN] = "Can't send after socket shutdown",
    [DARWIN_ETOOMANYREFS] = "Too many references: can't splice",
    [DARWIN_ETIMEDOUT] = "Operation timed out",
    [DARWIN_ECONNREFUSED] = "Connection refused",
    [DARWIN_ELOOP] = "Too many levels of symbolic links",
    [DARWIN_ENAMETOOLONG] = "File name too long",
    [DARWIN_EHOSTDOWN] = "Host is down",
    [DARWIN_EHOSTUNREACH] = "No route to host",
    [DARWIN_ENOTEMPTY] = "Directory not empty",
    [DARWIN_EPROCLIM] = "Too many processes",
    [DARWIN_EUSERS] = "Too many users",
    [DARWIN_EDQUOT] = "Disc quota exceeded",
    [DARWIN_ESTALE] = "Stale NFS file handle",
    [DARWIN_EREMOTE] = "Too many levels of remote in path",
    [DARWIN_EBADRPC] = "RPC struct is bad",
    [DARWIN_ERPCMISMATCH] = "RPC version wrong",
    [DARWIN_EPROGUNAVAIL] = "RPC prog. not avail",
    [DARWIN_EPROGMISMATCH] = "Program version wrong",
    [DARWIN_EPROCUNAVAIL] = "Bad procedure for program",
    [DARWIN_ENOLCK] = "No locks available",
    [DARWIN_ENOSYS] = "Function not implemented",
    [DARWIN_EFTYPE] = "Inappropriate file type or format",
    [DARWIN_EAUTH] = "Authentication error",
    [DARWIN_ENEEDAUTH] = "Need authenticator",
    [DARWIN_EPWROFF] = "Device power is off",
    [DARWIN_EDEVERR] = "Device error",
    [DARWIN_EOVERFLOW] = "Value too large to be stored in data type",
    [DARWIN_EBADEXEC] = "Bad executable (or shared library)",
    [DARWIN_EBADARCH] = "Bad CPU type in executable",
    [DARWIN_ESHLIBVERS] = "Shared library version mismatch",
    [DARWIN_EBADMACHO] = "Malformed Mach-o file",
    [DARWIN_ECANCELED] = "Operation canceled",
    [DARWIN_EIDRM] = "Identifier removed",
    [DARWIN_ENOMSG] = "No message of desired type",
    [DARWIN_EILSEQ] = "Illegal byte sequence",
    [DARWIN_ENOATTR] = "Attribute not found",
    [DARWIN_EBADMSG] = "Bad message",
    [DARWIN_EMULTIHOP] = "EMULTIHOP (Reserved)",
    [DARWIN_ENODATA] = "No message available on STREAM",
    [DARWIN_ENOLINK] = "ENOLINK (Reserved)",
    [DARWIN_ENOSR] = "No STREAM resources",
    [DARWIN_ENOSTR] = "Not a STREAM",
    [DARWIN_EPROTO] = "Protocol error",
    [DARWIN_ETIME] = "STREAM ioctl timeout",
    [DARWIN_EOPNOTSUPP] = "Operation not supported on socket",
    [DARWIN_ENOPOLICY] = "Policy not found",
    [DARWIN_ENOTRECOVERABLE] = "State not recoverable",
    [DARWIN_EOWNERDEAD] = "Previous owner died",
    [DARWIN_EQFULL] = "Interface output queue is full",
};

int darwin_strerror_r(int error, char *buffer, size_t size) {
    if ((unsigned)error > DARWIN_ELAST) {
        snprintf(buffer, size, "Unknown error: %d", error);
        return DARWIN_EINVAL;
    }
    return darwin_strlcpy(buffer, darwin_sys_errlist[error], size) < size ? 0 : DARWIN_ERANGE;
}

char *darwin_strerror(int error) {
    static thread_local char unknown[32];
    if ((unsigned)error <= DARWIN_ELAST)
        return (char *)darwin_sys_errlist[error];
    errno = darwin_strerror_r(error, unknown, sizeof unknown);
    return unknown;
}
