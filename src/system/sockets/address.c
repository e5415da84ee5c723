#include "system/sockets/address.h"

#include "system/core/translate.h"

#include <string.h>

enum { HEADER_SIZE = offsetof(struct darwin_sockaddr, sa_data) };

static const struct translation families[] = {
    SAME_NAME(AF_INET),
    SAME_NAME(AF_INET6),
    SAME_NAME(AF_UNIX),
    SAME_NAME(AF_UNSPEC),
};

int family_to_host(int darwin) { return value_to_host(TABLE(families), darwin, -1); }
int family_to_darwin(int host) { return value_to_darwin(TABLE(families), host, -1); }

static socklen_t inet_length(int host_family) {
    return host_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
}

static int path_to_host(const char *path, size_t room, struct host_address *host) {
    size_t length = strnlen(path, room);
    // To Linux an empty path would name its abstract namespace.
    if (!length)
        return room ? DARWIN_ENOENT : DARWIN_EINVAL;
    if (length > sizeof host->local.sun_path)
        return DARWIN_ENAMETOOLONG;
    memcpy(host->local.sun_path, path, length);
    host->length = HEADER_SIZE + length;
    return 0;
}

// The kernel goes by the length that it is passed, and ignores the one in the address.
static int translate(const struct darwin_sockaddr *darwin, socklen_t length,
                     struct host_address *host) {
    if (length > DARWIN_SOCK_MAXADDRLEN)
        return DARWIN_ENAMETOOLONG;
    if (length < HEADER_SIZE)
        return DARWIN_EINVAL;
    if (!darwin)
        return DARWIN_EFAULT;
    int family = family_to_host(darwin->sa_family);
    if (family < 0)
        return DARWIN_EAFNOSUPPORT;
    *host = (struct host_address){length, .storage.ss_family = family};
    const char *body = (const char *)darwin + HEADER_SIZE;
    if (family == AF_UNIX)
        return path_to_host(body, length - HEADER_SIZE, host);
    if (family == AF_UNSPEC ? length > sizeof host->storage : length != inet_length(family))
        return DARWIN_EINVAL;
    memcpy((char *)&host->storage + HEADER_SIZE, body, length - HEADER_SIZE);
    return 0;
}

bool address_to_host(const void *darwin, socklen_t length, struct host_address *host) {
    int error = translate(darwin, length, host);
    if (error)
        errno = error;
    return !error;
}

bool inet_address_to_host(const void *darwin, struct host_address *host) {
    int family = family_to_host(((const struct darwin_sockaddr *)darwin)->sa_family);
    if (family == AF_INET || family == AF_INET6)
        return address_to_host(darwin, inet_length(family), host);
    errno = DARWIN_EAFNOSUPPORT;
    return false;
}

socklen_t address_to_darwin(const struct sockaddr *host, socklen_t length, void *darwin,
                            socklen_t room) {
    if (length < HEADER_SIZE)
        return 0;
    char whole[sizeof(struct sockaddr_storage)] = {};
    memcpy(whole, host, length);
    if (host->sa_family == AF_UNIX) {
        size_t path_length = strlen(whole + HEADER_SIZE);
        length = path_length ? HEADER_SIZE + path_length + 1 : sizeof(struct darwin_sockaddr);
    }
    struct darwin_sockaddr *header = (struct darwin_sockaddr *)whole;
    int family = family_to_darwin(host->sa_family);
    header->sa_len = length;
    header->sa_family = family < 0 ? DARWIN_AF_UNSPEC : family;
    memcpy(darwin, whole, length < room ? length : room);
    return length;
}
