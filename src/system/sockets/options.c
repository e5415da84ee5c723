// getsockopt and setsockopt.
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"
#include "system/sockets/interfaces.h"
#include "system/sockets/queries.h"
#include "system/time/abi.h"

#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <stdckdint.h>
#include <string.h>
#include <sys/ioctl.h>

// How Darwin's value differs from the host's.
enum form {
    SAME,
    SOCKET_FLAG,   // reads back as the option's own number, which is its bit
    NO_DELAY_FLAG, // reads back as its bit in the connection's flags
    BUFFER_SIZE,   // Linux doubles it
    ERROR_NUMBER,
    TIMEOUT,
    LINGER_TICKS,
    SECONDS,       // Linux counts milliseconds
    DONT_FRAGMENT, // Linux has modes of path discovery
    QUEUE_LENGTH,  // on or off, where Linux has a length
    INTERFACE_NAME,
    INTERFACE_INDEX,
    SOURCE_MEMBERSHIP,
    GROUP,
    GROUP_AND_SOURCE,
};

enum { TICKS_PER_SECOND = 100, NO_DELAY_BIT = 0x4, FAST_OPEN_QUEUE_LENGTH = 128 };

struct option {
    uint16_t level, name;
    uint8_t host_level, host_name, form;
};

#define SOCKET_AS(name, host, ...) {DARWIN_SOL_SOCKET, DARWIN_##name, SOL_SOCKET, host, __VA_ARGS__}
#define SOCKET(name, ...) {DARWIN_SOL_SOCKET, DARWIN_##name, SOL_SOCKET, name, __VA_ARGS__}
#define AT_AS(level, name, host, ...) {level, DARWIN_##name, level, host, __VA_ARGS__}
#define AT(level, name, ...) {level, DARWIN_##name, level, name, __VA_ARGS__}

static const struct option options[] = {
    SOCKET(SO_ERROR, ERROR_NUMBER),
    SOCKET(SO_TYPE),
    SOCKET(SO_DEBUG, SOCKET_FLAG),
    SOCKET(SO_REUSEADDR, SOCKET_FLAG),
    SOCKET(SO_REUSEPORT, SOCKET_FLAG),
    SOCKET(SO_KEEPALIVE, SOCKET_FLAG),
    SOCKET(SO_DONTROUTE, SOCKET_FLAG),
    SOCKET(SO_BROADCAST, SOCKET_FLAG),
    SOCKET(SO_OOBINLINE, SOCKET_FLAG),
    SOCKET(SO_TIMESTAMP, SOCKET_FLAG),
    SOCKET(SO_SNDBUF, BUFFER_SIZE),
    SOCKET(SO_RCVBUF, BUFFER_SIZE),
    SOCKET(SO_SNDLOWAT),
    SOCKET(SO_RCVLOWAT),
    SOCKET(SO_SNDTIMEO, TIMEOUT),
    SOCKET(SO_RCVTIMEO, TIMEOUT),
    SOCKET(SO_LINGER, LINGER_TICKS),
    SOCKET_AS(SO_LINGER_SEC, SO_LINGER),
    SOCKET(SO_BINDTODEVICE, INTERFACE_NAME),

    AT(IPPROTO_TCP, TCP_NODELAY, NO_DELAY_FLAG),
    AT(IPPROTO_TCP, TCP_MAXSEG),
    AT(IPPROTO_TCP, TCP_KEEPINTVL),
    AT(IPPROTO_TCP, TCP_KEEPCNT),
    AT(IPPROTO_TCP, TCP_NOTSENT_LOWAT),
    AT(IPPROTO_TCP, TCP_FASTOPEN, QUEUE_LENGTH),
    AT_AS(IPPROTO_TCP, TCP_KEEPALIVE, TCP_KEEPIDLE),
    AT_AS(IPPROTO_TCP, TCP_NOPUSH, TCP_CORK),
    AT_AS(IPPROTO_TCP, TCP_RXT_CONNDROPTIME, TCP_USER_TIMEOUT, SECONDS),

    AT(IPPROTO_IP, IP_OPTIONS),
    AT(IPPROTO_IP, IP_HDRINCL),
    AT(IPPROTO_IP, IP_TOS),
    AT(IPPROTO_IP, IP_TTL),
    AT(IPPROTO_IP, IP_RECVTTL),
    AT(IPPROTO_IP, IP_RECVTOS),
    AT(IPPROTO_IP, IP_PKTINFO),
    AT_AS(IPPROTO_IP, IP_RECVDSTADDR, IP_RECVORIGDSTADDR),
    AT_AS(IPPROTO_IP, IP_DONTFRAG, IP_MTU_DISCOVER, DONT_FRAGMENT),
    {IPPROTO_IP, DARWIN_IP_BOUND_IF, SOL_SOCKET, SO_BINDTOIFINDEX},
    AT(IPPROTO_IP, IP_MULTICAST_IF),
    AT_AS(IPPROTO_IP, IP_MULTICAST_IFINDEX, IP_MULTICAST_IF, INTERFACE_INDEX),
    AT(IPPROTO_IP, IP_MULTICAST_TTL),
    AT(IPPROTO_IP, IP_MULTICAST_LOOP),
    AT(IPPROTO_IP, IP_ADD_MEMBERSHIP),
    AT(IPPROTO_IP, IP_DROP_MEMBERSHIP),
    AT(IPPROTO_IP, IP_ADD_SOURCE_MEMBERSHIP, SOURCE_MEMBERSHIP),
    AT(IPPROTO_IP, IP_DROP_SOURCE_MEMBERSHIP, SOURCE_MEMBERSHIP),
    AT(IPPROTO_IP, IP_BLOCK_SOURCE, SOURCE_MEMBERSHIP),
    AT(IPPROTO_IP, IP_UNBLOCK_SOURCE, SOURCE_MEMBERSHIP),
    AT(IPPROTO_IP, MCAST_JOIN_GROUP, GROUP),
    AT(IPPROTO_IP, MCAST_LEAVE_GROUP, GROUP),
    AT(IPPROTO_IP, MCAST_JOIN_SOURCE_GROUP, GROUP_AND_SOURCE),
    AT(IPPROTO_IP, MCAST_LEAVE_SOURCE_GROUP, GROUP_AND_SOURCE),
    AT(IPPROTO_IP, MCAST_BLOCK_SOURCE, GROUP_AND_SOURCE),
    AT(IPPROTO_IP, MCAST_UNBLOCK_SOURCE, GROUP_AND_SOURCE),

    AT(IPPROTO_IPV6, IPV6_V6ONLY),
    AT(IPPROTO_IPV6, IPV6_UNICAST_HOPS),
    AT(IPPROTO_IPV6, IPV6_TCLASS),
    AT(IPPROTO_IPV6, IPV6_CHECKSUM),
    AT(IPPROTO_IPV6, IPV6_DONTFRAG),
    AT(IPPROTO_IPV6, IPV6_PKTINFO),
    AT(IPPROTO_IPV6, IPV6_HOPOPTS),
    AT(IPPROTO_IPV6, IPV6_DSTOPTS),
    AT(IPPROTO_IPV6, IPV6_RTHDR),
    AT(IPPROTO_IPV6, IPV6_RECVPKTINFO),
    AT(IPPROTO_IPV6, IPV6_RECVHOPLIMIT),
    AT(IPPROTO_IPV6, IPV6_RECVTCLASS),
    AT(IPPROTO_IPV6, IPV6_RECVHOPOPTS),
    AT(IPPROTO_IPV6, IPV6_RECVDSTOPTS),
    AT(IPPROTO_IPV6, IPV6_RECVRTHDR),
    AT(IPPROTO_IPV6, IPV6_2292PKTINFO),
    AT(IPPROTO_IPV6, IPV6_2292HOPLIMIT),
    {IPPROTO_IPV6, DARWIN_IPV6_BOUND_IF, SOL_SOCKET, SO_BINDTOIFINDEX},
    AT(IPPROTO_IPV6, IPV6_MULTICAST_IF),
    AT(IPPROTO_IPV6, IPV6_MULTICAST_HOPS),
    AT(IPPROTO_IPV6, IPV6_MULTICAST_LOOP),
    AT(IPPROTO_IPV6, IPV6_JOIN_GROUP),
    AT(IPPROTO_IPV6, IPV6_LEAVE_GROUP),
    AT(IPPROTO_IPV6, MCAST_JOIN_GROUP, GROUP),
    AT(IPPROTO_IPV6, MCAST_LEAVE_GROUP, GROUP),
    AT(IPPROTO_IPV6, MCAST_JOIN_SOURCE_GROUP, GROUP_AND_SOURCE),
    AT(IPPROTO_IPV6, MCAST_LEAVE_SOURCE_GROUP, GROUP_AND_SOURCE),
    AT(IPPROTO_IPV6, MCAST_BLOCK_SOURCE, GROUP_AND_SOURCE),
    AT(IPPROTO_IPV6, MCAST_UNBLOCK_SOURCE, GROUP_AND_SOURCE),
};

// An option's value, which is translated in place.
struct value {
    socklen_t size;
    union {
        char bytes[sizeof(struct group_source_req)];
        int number;
        char name[IF_NAMESIZE];
        struct linger linger;
        struct timeval timeout;
        struct darwin_timeval darwin_timeout;
        struct ip_mreqn interface;
        struct ip_mreq_source membership;
        struct darwin_ip_mreq_source darwin_membership;
        struct group_source_req group;
        struct darwin_group_source_req darwin_group;
        struct darwin_xucred credentials;
        struct darwin_tcp_connection_info connection;
    };
};

static const struct option *find_option(int level, int name) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].name == name && options[i].level == level)
            return &options[i];
    return nullptr;
}

// Linux refuses SO_REUSEPORT on a local socket. Darwin just remembers it, as Linux does
// SO_REUSEADDR.
static int host_name_of(const struct option *option, int descriptor) {
    bool is_refused = option->level == DARWIN_SOL_SOCKET && option->name == DARWIN_SO_REUSEPORT &&
                      host_socket_option(descriptor, SO_DOMAIN) == AF_UNIX;
    return is_refused ? SO_REUSEADDR : option->host_name;
}

static size_t darwin_size_of(enum form form) {
    switch (form) {
    case TIMEOUT:
        return sizeof(struct darwin_timeval);
    case LINGER_TICKS:
        return sizeof(struct linger);
    case INTERFACE_NAME:
        return 0;
    case SOURCE_MEMBERSHIP:
        return sizeof(struct darwin_ip_mreq_source);
    case GROUP:
        return offsetof(struct darwin_group_source_req, gsr_source);
    case GROUP_AND_SOURCE:
        return sizeof(struct darwin_group_source_req);
    default:
        return sizeof(int);
    }
}

static int group_to_host(struct value *value, bool has_source) {
    struct host_address group, source = {};
    if (!inet_address_to_host(&value->darwin_group.gsr_group, &group) ||
        (has_source && !inet_address_to_host(&value->darwin_group.gsr_source, &source)))
        return DARWIN_EINVAL;
    value->group =
        (struct group_source_req){value->darwin_group.gsr_interface, group.storage, source.storage};
    value->size = has_source ? sizeof(struct group_source_req) : sizeof(struct group_req);
    return 0;
}

// Returns a Darwin error.
static int value_to_host_form(enum form form, struct value *value) {
    const struct value given = *value;
    switch (form) {
    case BUFFER_SIZE:
        return given.number > 0 ? 0 : DARWIN_EINVAL;
    case TIMEOUT:
        value->timeout.tv_usec = given.darwin_timeout.tv_usec;
        return given.darwin_timeout.tv_sec >= 0 ? 0 : DARWIN_EDOM;
    case LINGER_TICKS: // rounded up, since zero would reset the connection
        value->linger.l_linger = (given.linger.l_linger + TICKS_PER_SECOND - 1L) / TICKS_PER_SECOND;
        return 0;
    case SECONDS:
        return ckd_mul(&value->number, given.number, 1000) ? DARWIN_EINVAL : 0;
    case DONT_FRAGMENT:
        value->number = given.number ? IP_PMTUDISC_DO : IP_PMTUDISC_DONT;
        return 0;
    case QUEUE_LENGTH:
        value->number = given.number ? FAST_OPEN_QUEUE_LENGTH : 0;
        return 0;
    case INTERFACE_NAME:
        strncpy(value->name, interface_name_to_host(given.name), sizeof value->name - 1);
        value->size = sizeof value->name;
        return 0;
    case INTERFACE_INDEX:
        *value = (struct value){sizeof value->interface, .interface.imr_ifindex = given.number};
        return 0;
    case SOURCE_MEMBERSHIP:
        value->membership.imr_interface.s_addr = given.darwin_membership.imr_interface;
        value->membership.imr_sourceaddr.s_addr = given.darwin_membership.imr_sourceaddr;
        return 0;
    case GROUP:
    case GROUP_AND_SOURCE:
        return group_to_host(value, form == GROUP_AND_SOURCE);
    default:
        return 0;
    }
}

// False for an option that can only be set.
static bool value_to_darwin_form(const struct option *option, struct value *value) {
    switch (option->form) {
    case SOCKET_FLAG:
        value->number = value->number ? option->name : 0;
        return true;
    case NO_DELAY_FLAG:
        value->number = value->number ? NO_DELAY_BIT : 0;
        return true;
    case BUFFER_SIZE:
        value->number /= 2;
        return true;
    case ERROR_NUMBER:
        value->number = errno_to_darwin(value->number);
        return true;
    case LINGER_TICKS:
        value->linger.l_linger *= TICKS_PER_SECOND;
        return true;
    case SECONDS:
        value->number /= 1000;
        return true;
    case DONT_FRAGMENT:
        value->number = value->number == IP_PMTUDISC_DO;
        return true;
    case QUEUE_LENGTH:
        value->number = value->number != 0;
        return true;
    case INTERFACE_NAME:
        interface_rename_for_darwin(value->name);
        value->size = strlen(value->name) + 1;
        return true;
    default:
        return option->form == TIMEOUT;
    }
}

// What is no socket at all fails for that reason first.
static int fail_for_socket(int descriptor, int error) {
    return host_socket_option(descriptor, SO_TYPE) < 0 ? socket_result(-1) : darwin_fail(error);
}

static int set_no_sigpipe(int descriptor, const int *value, uint32_t size) {
    if (size < sizeof *value || host_socket_option(descriptor, SO_TYPE) < 0)
        return fail_for_socket(descriptor, DARWIN_EINVAL);
    descriptor_set_mark(descriptor, DESCRIPTOR_NO_SIGPIPE, *value);
    return 0;
}

int darwin_setsockopt(int descriptor, int level, int name, const void *given, uint32_t size) {
    if (!given && size)
        return darwin_fail(DARWIN_EFAULT);
    if (level == DARWIN_SOL_SOCKET && name == DARWIN_SO_NOSIGPIPE)
        return set_no_sigpipe(descriptor, given, size);
    const struct option *option = find_option(level, name);
    if (!option)
        return fail_for_socket(descriptor, DARWIN_ENOPROTOOPT);
    if (option->form == SAME)
        return socket_result(
            setsockopt(descriptor, option->host_level, option->host_name, given, size));

    struct value value = {darwin_size_of(option->form)};
    if (size < value.size || (option->form == INTERFACE_NAME && size > sizeof value.name))
        return fail_for_socket(descriptor, DARWIN_EINVAL);
    memcpy(value.bytes, given, value.size ? value.size : size);
    int error = value_to_host_form(option->form, &value);
    if (error)
        return fail_for_socket(descriptor, error);
    return socket_result(setsockopt(descriptor, option->host_level,
                                    host_name_of(option, descriptor), value.bytes, value.size));
}

static int get_local_option(int descriptor, int name, struct value *value) {
    pid_t process;
    if (name < DARWIN_LOCAL_PEERCRED || name > DARWIN_LOCAL_PEEREPID)
        return darwin_fail(DARWIN_EOPNOTSUPP);
    if (socket_peer_credentials(descriptor, &value->credentials, &process) != 0)
        return -1;
    if (name == DARWIN_LOCAL_PEERCRED)
        value->size = sizeof value->credentials;
    else
        value->number = process;
    return 0;
}

// The options that are not options to Linux.
static int get_derived_option(int descriptor, int level, int name, struct value *value) {
    if (level == IPPROTO_TCP && name == DARWIN_TCP_CONNECTION_INFO) {
        value->size = sizeof value->connection;
        return socket_connection_info(descriptor, &value->connection);
    }
    if (level != DARWIN_SOL_SOCKET || host_socket_option(descriptor, SO_TYPE) < 0)
        return fail_for_socket(descriptor, DARWIN_ENOPROTOOPT);
    if (name == DARWIN_SO_NOSIGPIPE)
        value->number = descriptor_has(descriptor, DESCRIPTOR_NO_SIGPIPE);
    else if (name == DARWIN_SO_NREAD || name == DARWIN_SO_NWRITE) // 0 for a listener
        ioctl(descriptor, name == DARWIN_SO_NREAD ? SIOCINQ : SIOCOUTQ, &value->number);
    else
        return darwin_fail(DARWIN_ENOPROTOOPT);
    return 0;
}

static int get_translated_option(int descriptor, const struct option *option, struct value *value) {
    value->size = option->form == INTERFACE_NAME ? IF_NAMESIZE : darwin_size_of(option->form);
    if (getsockopt(descriptor, option->host_level, host_name_of(option, descriptor), value->bytes,
                   &value->size))
        return socket_result(-1);
    return value_to_darwin_form(option, value) ? 0 : darwin_fail(DARWIN_ENOPROTOOPT);
}

int darwin_getsockopt(int descriptor, int level, int name, void *out, uint32_t *size) {
    if (!size || (!out && *size))
        return darwin_fail(DARWIN_EFAULT);
    const struct option *option = find_option(level, name);
    struct value value = {sizeof value.number};
    int result;
    // SOL_LOCAL has the number of IPPROTO_IP.
    if (level == DARWIN_SOL_LOCAL && host_socket_option(descriptor, SO_DOMAIN) == AF_UNIX)
        result = get_local_option(descriptor, name, &value);
    else if (!option)
        result = get_derived_option(descriptor, level, name, &value);
    else if (option->form != SAME)
        result = get_translated_option(descriptor, option, &value);
    else
        return socket_result(
            getsockopt(descriptor, option->host_level, option->host_name, out, size));
    if (result == 0) {
        *size = value.size < *size ? value.size : *size;
        memcpy(out, value.bytes, *size);
    }
    return result;
}
