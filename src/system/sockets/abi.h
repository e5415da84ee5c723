// Darwin's socket addresses, messages and options.
// sdk: -D__APPLE_USE_RFC_3542 sys/socket.h sys/un.h sys/ucred.h netinet/in.h netinet/tcp.h
#pragma once

#include <stddef.h>
#include <stdint.h>

// Socket types, protocols and shutdown's modes have the host's numbers.
enum {
    DARWIN_AF_UNSPEC = 0,
    DARWIN_AF_UNIX = 1,
    DARWIN_AF_INET = 2,
    DARWIN_AF_LINK = 18,
    DARWIN_AF_INET6 = 30,
    DARWIN_SOCK_MAXADDRLEN = 255,
};

struct darwin_sockaddr {
    uint8_t sa_len, sa_family;
    char sa_data[14];
};

struct darwin_sockaddr_in {
    uint8_t sin_len, sin_family;
    uint16_t sin_port;
    uint32_t sin_addr;
    char sin_zero[8];
};

struct darwin_sockaddr_in6 {
    uint8_t sin6_len, sin6_family;
    uint16_t sin6_port;
    uint32_t sin6_flowinfo;
    uint8_t sin6_addr[16];
    uint32_t sin6_scope_id;
};

struct darwin_sockaddr_storage {
    uint8_t ss_len, ss_family;
    int64_t unchecked[15];
};

enum {
    DARWIN_MSG_OOB = 0x1,
    DARWIN_MSG_PEEK = 0x2,
    DARWIN_MSG_DONTROUTE = 0x4,
    DARWIN_MSG_EOR = 0x8,
    DARWIN_MSG_TRUNC = 0x10,
    DARWIN_MSG_CTRUNC = 0x20,
    DARWIN_MSG_WAITALL = 0x40,
    DARWIN_MSG_DONTWAIT = 0x80,
    DARWIN_MSG_EOF = 0x100,
    DARWIN_MSG_NOSIGNAL = 0x80000,
};

struct darwin_msghdr {
    void *msg_name;
    uint32_t msg_namelen;
    struct iovec *msg_iov;
    int msg_iovlen;
    void *msg_control;
    uint32_t msg_controllen;
    int msg_flags;
};

struct darwin_cmsghdr {
    uint32_t cmsg_len;
    int cmsg_level, cmsg_type;
};

enum { DARWIN_SCM_RIGHTS = 1, DARWIN_SCM_TIMESTAMP = 2 };

struct darwin_sf_hdtr {
    struct iovec *headers;
    int hdr_cnt;
    struct iovec *trailers;
    int trl_cnt;
};

struct darwin_sa_endpoints_t {
    unsigned sae_srcif;
    const void *sae_srcaddr;
    uint32_t sae_srcaddrlen;
    const void *sae_dstaddr;
    uint32_t sae_dstaddrlen;
};

enum { DARWIN_CONNECT_RESUME_ON_READ_WRITE = 0x1, DARWIN_CONNECT_DATA_IDEMPOTENT = 0x2 };

enum {
    DARWIN_SOL_SOCKET = 0xffff,
    DARWIN_SO_DEBUG = 0x1,
    DARWIN_SO_REUSEADDR = 0x4,
    DARWIN_SO_KEEPALIVE = 0x8,
    DARWIN_SO_DONTROUTE = 0x10,
    DARWIN_SO_BROADCAST = 0x20,
    DARWIN_SO_LINGER = 0x80,
    DARWIN_SO_OOBINLINE = 0x100,
    DARWIN_SO_REUSEPORT = 0x200,
    DARWIN_SO_TIMESTAMP = 0x400,
    DARWIN_SO_SNDBUF = 0x1001,
    DARWIN_SO_RCVBUF = 0x1002,
    DARWIN_SO_SNDLOWAT = 0x1003,
    DARWIN_SO_RCVLOWAT = 0x1004,
    DARWIN_SO_SNDTIMEO = 0x1005,
    DARWIN_SO_RCVTIMEO = 0x1006,
    DARWIN_SO_ERROR = 0x1007,
    DARWIN_SO_TYPE = 0x1008,
    DARWIN_SO_NREAD = 0x1020,
    DARWIN_SO_NOSIGPIPE = 0x1022,
    DARWIN_SO_NWRITE = 0x1024,
    DARWIN_SO_LINGER_SEC = 0x1080,
    DARWIN_SO_BINDTODEVICE = 0x1134,
};

enum {
    DARWIN_SOL_LOCAL = 0,
    DARWIN_LOCAL_PEERCRED = 1,
    DARWIN_LOCAL_PEERPID = 2,
    DARWIN_LOCAL_PEEREPID = 3,
};

struct darwin_xucred {
    unsigned cr_version;
    uint32_t cr_uid;
    short cr_ngroups;
    uint32_t cr_groups[16];
};

enum {
    DARWIN_IP_OPTIONS = 1,
    DARWIN_IP_HDRINCL = 2,
    DARWIN_IP_TOS = 3,
    DARWIN_IP_TTL = 4,
    DARWIN_IP_RECVDSTADDR = 7,
    DARWIN_IP_MULTICAST_IF = 9,
    DARWIN_IP_MULTICAST_TTL = 10,
    DARWIN_IP_MULTICAST_LOOP = 11,
    DARWIN_IP_ADD_MEMBERSHIP = 12,
    DARWIN_IP_DROP_MEMBERSHIP = 13,
    DARWIN_IP_RECVTTL = 24,
    DARWIN_IP_BOUND_IF = 25,
    DARWIN_IP_PKTINFO = 26,
    DARWIN_IP_RECVTOS = 27,
    DARWIN_IP_DONTFRAG = 28,
    DARWIN_IP_MULTICAST_IFINDEX = 66,
    DARWIN_IP_ADD_SOURCE_MEMBERSHIP = 70,
    DARWIN_IP_DROP_SOURCE_MEMBERSHIP = 71,
    DARWIN_IP_BLOCK_SOURCE = 72,
    DARWIN_IP_UNBLOCK_SOURCE = 73,
    DARWIN_MCAST_JOIN_GROUP = 80,
    DARWIN_MCAST_LEAVE_GROUP = 81,
    DARWIN_MCAST_JOIN_SOURCE_GROUP = 82,
    DARWIN_MCAST_LEAVE_SOURCE_GROUP = 83,
    DARWIN_MCAST_BLOCK_SOURCE = 84,
    DARWIN_MCAST_UNBLOCK_SOURCE = 85,
    DARWIN_MCAST_INCLUDE = 1,
    DARWIN_MCAST_EXCLUDE = 2,
};

struct darwin_ip_mreq_source {
    uint32_t imr_multiaddr, imr_sourceaddr, imr_interface;
};

// A struct group_req is the same without the source.
#pragma pack(push, 4)
struct darwin_group_source_req {
    uint32_t gsr_interface;
    struct darwin_sockaddr_storage gsr_group, gsr_source;
};
#pragma pack(pop)

enum {
    DARWIN_IPV6_UNICAST_HOPS = 4,
    DARWIN_IPV6_MULTICAST_IF = 9,
    DARWIN_IPV6_MULTICAST_HOPS = 10,
    DARWIN_IPV6_MULTICAST_LOOP = 11,
    DARWIN_IPV6_JOIN_GROUP = 12,
    DARWIN_IPV6_LEAVE_GROUP = 13,
    DARWIN_IPV6_2292PKTINFO = 19,
    DARWIN_IPV6_2292HOPLIMIT = 20,
    DARWIN_IPV6_CHECKSUM = 26,
    DARWIN_IPV6_V6ONLY = 27,
    DARWIN_IPV6_RECVTCLASS = 35,
    DARWIN_IPV6_TCLASS = 36,
    DARWIN_IPV6_RECVHOPLIMIT = 37,
    DARWIN_IPV6_RECVRTHDR = 38,
    DARWIN_IPV6_RECVHOPOPTS = 39,
    DARWIN_IPV6_RECVDSTOPTS = 40,
    DARWIN_IPV6_PKTINFO = 46,
    DARWIN_IPV6_HOPLIMIT = 47,
    DARWIN_IPV6_HOPOPTS = 49,
    DARWIN_IPV6_DSTOPTS = 50,
    DARWIN_IPV6_RTHDR = 51,
    DARWIN_IPV6_RECVPKTINFO = 61,
    DARWIN_IPV6_DONTFRAG = 62,
    DARWIN_IPV6_BOUND_IF = 125,
};

enum {
    DARWIN_TCP_NODELAY = 0x1,
    DARWIN_TCP_MAXSEG = 0x2,
    DARWIN_TCP_NOPUSH = 0x4,
    DARWIN_TCP_KEEPALIVE = 0x10,
    DARWIN_TCP_RXT_CONNDROPTIME = 0x80,
    DARWIN_TCP_KEEPINTVL = 0x101,
    DARWIN_TCP_KEEPCNT = 0x102,
    DARWIN_TCP_FASTOPEN = 0x105,
    DARWIN_TCP_CONNECTION_INFO = 0x106,
    DARWIN_TCP_NOTSENT_LOWAT = 0x201,
};

struct darwin_tcp_connection_info {
    uint8_t tcpi_state, tcpi_snd_wscale, tcpi_rcv_wscale;
    uint32_t tcpi_options, tcpi_flags, tcpi_rto, tcpi_maxseg;
    uint32_t tcpi_snd_ssthresh, tcpi_snd_cwnd, tcpi_snd_wnd, tcpi_snd_sbbytes, tcpi_rcv_wnd;
    uint32_t tcpi_rttcur, tcpi_srtt, tcpi_rttvar, unchecked_fast_open;
    uint64_t tcpi_txpackets, tcpi_txbytes, tcpi_txretransmitbytes;
    uint64_t tcpi_rxpackets, tcpi_rxbytes, tcpi_rxoutoforderbytes, tcpi_txretransmitpackets;
};
