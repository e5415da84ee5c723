#include "system/sockets/control.h"

#include "system/core/errors.h"
#include "system/core/translate.h"

#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CONTROL_BYTES = 2048, HEADER_SIZE = sizeof(struct darwin_cmsghdr) };

enum payload {
    SAME_PAYLOAD, // including a timeval, whose 32-bit microseconds are the low half of the host's
    BYTE_OF_INT,
    LOCAL_ADDRESS, // just an in_addr on Darwin
};

struct control_kind {
    int level, type, host_level, host_type;
    enum payload payload;
};

#define IPV6_KIND(name) {IPPROTO_IPV6, DARWIN_##name, IPPROTO_IPV6, name}

static const struct control_kind kinds[] = {
    {DARWIN_SOL_SOCKET, DARWIN_SCM_RIGHTS, SOL_SOCKET, SCM_RIGHTS},
    {DARWIN_SOL_SOCKET, DARWIN_SCM_TIMESTAMP, SOL_SOCKET, SCM_TIMESTAMP},
    {IPPROTO_IP, DARWIN_IP_PKTINFO, IPPROTO_IP, IP_PKTINFO},
    {IPPROTO_IP, DARWIN_IP_RECVDSTADDR, IPPROTO_IP, IP_ORIGDSTADDR, LOCAL_ADDRESS},
    {IPPROTO_IP, DARWIN_IP_RECVTTL, IPPROTO_IP, IP_TTL, BYTE_OF_INT},
    {IPPROTO_IP, DARWIN_IP_RECVTOS, IPPROTO_IP, IP_TOS},
    {IPPROTO_IP, DARWIN_IP_TOS, IPPROTO_IP, IP_TOS},
    IPV6_KIND(IPV6_PKTINFO),
    IPV6_KIND(IPV6_HOPLIMIT),
    IPV6_KIND(IPV6_TCLASS),
    IPV6_KIND(IPV6_HOPOPTS),
    IPV6_KIND(IPV6_DSTOPTS),
    IPV6_KIND(IPV6_RTHDR),
    IPV6_KIND(IPV6_2292PKTINFO),
    IPV6_KIND(IPV6_2292HOPLIMIT),
};

static size_t aligned(size_t size) { return (size + 3) & ~(size_t)3; }

static bool append_to_host(struct msghdr *host, int level, int type, const void *data,
                           size_t size) {
    if (host->msg_controllen + CMSG_SPACE(size) > sizeof(struct host_control))
        return false;
    struct cmsghdr *header = (struct cmsghdr *)((char *)host->msg_control + host->msg_controllen);
    memset(header, 0, CMSG_SPACE(size));
    *header = (struct cmsghdr){CMSG_LEN(size), level, type};
    memcpy(CMSG_DATA(header), data, size);
    host->msg_controllen += CMSG_SPACE(size);
    return true;
}

static bool message_to_host(const struct darwin_cmsghdr *header, struct msghdr *host) {
    const struct control_kind *kind = kinds, *end = kinds + COUNT_OF(kinds);
    while (kind < end && (kind->level != header->cmsg_level || kind->type != header->cmsg_type))
        kind++;
    if (kind == end)
        return false;
    size_t size = header->cmsg_len - HEADER_SIZE;
    if (kind->payload != LOCAL_ADDRESS)
        return append_to_host(host, kind->host_level, kind->host_type, header + 1, size);
    struct in_pktinfo source = {};
    if (size != sizeof source.ipi_spec_dst)
        return false;
    memcpy(&source.ipi_spec_dst, header + 1, size);
    return append_to_host(host, IPPROTO_IP, IP_PKTINFO, &source, sizeof source);
}

int control_to_host(const struct darwin_msghdr *darwin, struct msghdr *host,
                    struct host_control *buffer) {
    size_t size = darwin->msg_controllen;
    if (!darwin->msg_control || !size)
        return 0;
    if (size < HEADER_SIZE || size > MOST_CONTROL_BYTES)
        return DARWIN_EINVAL;
    host->msg_control = buffer->bytes;
    for (size_t offset = 0; offset + HEADER_SIZE <= size;) {
        const struct darwin_cmsghdr *header = (void *)((char *)darwin->msg_control + offset);
        if (header->cmsg_len < HEADER_SIZE || header->cmsg_len > size - offset ||
            !message_to_host(header, host))
            return DARWIN_EINVAL;
        offset += aligned(header->cmsg_len);
    }
    return 0;
}

// Returns how much of the payload was stored.
static size_t append_to_darwin(struct darwin_msghdr *darwin, size_t room,
                               const struct control_kind *kind, const void *data, size_t size) {
    size_t left = room - darwin->msg_controllen;
    if (left < HEADER_SIZE + size)
        darwin->msg_flags |= DARWIN_MSG_CTRUNC;
    if (left < HEADER_SIZE)
        return 0;
    if (size > left - HEADER_SIZE)
        size = (left - HEADER_SIZE) & ~(size_t)3;
    struct darwin_cmsghdr *header = (void *)((char *)darwin->msg_control + darwin->msg_controllen);
    size_t space = aligned(HEADER_SIZE + size) < left ? aligned(HEADER_SIZE + size) : left;
    memset(header, 0, space);
    *header = (struct darwin_cmsghdr){HEADER_SIZE + size, kind->level, kind->type};
    memcpy(header + 1, data, size);
    darwin->msg_controllen += space;
    return size;
}

static void message_to_darwin(const struct cmsghdr *header, struct darwin_msghdr *darwin,
                              size_t room) {
    const struct control_kind *kind = kinds, *end = kinds + COUNT_OF(kinds);
    while (kind < end &&
           (kind->host_level != header->cmsg_level || kind->host_type != header->cmsg_type))
        kind++;
    if (kind == end)
        return;
    const unsigned char *data = CMSG_DATA(header);
    size_t size = kind->payload == BYTE_OF_INT ? 1 : header->cmsg_len - CMSG_LEN(0);
    if (kind->payload == LOCAL_ADDRESS) {
        data += offsetof(struct sockaddr_in, sin_addr);
        size = sizeof(struct in_addr);
    }
    size_t stored = append_to_darwin(darwin, room, kind, data, size);
    if (header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS)
        for (; stored < size; stored += sizeof(int))
            close(*(const int *)(data + stored));
}

void control_to_darwin(struct msghdr *host, struct darwin_msghdr *darwin) {
    size_t room = darwin->msg_control ? darwin->msg_controllen : 0;
    darwin->msg_controllen = 0;
    for (struct cmsghdr *header = CMSG_FIRSTHDR(host); header; header = CMSG_NXTHDR(host, header))
        message_to_darwin(header, darwin, room);
}
