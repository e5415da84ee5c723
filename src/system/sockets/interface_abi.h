// Darwin's view of network interfaces.
// sdk: sys/socket.h sys/sockio.h net/if.h net/if_dl.h net/route.h ifaddrs.h
#pragma once

#include "system/sockets/abi.h"

enum {
    DARWIN_IFF_UP = 0x1,
    DARWIN_IFF_BROADCAST = 0x2,
    DARWIN_IFF_DEBUG = 0x4,
    DARWIN_IFF_LOOPBACK = 0x8,
    DARWIN_IFF_POINTOPOINT = 0x10,
    DARWIN_IFF_RUNNING = 0x40,
    DARWIN_IFF_NOARP = 0x80,
    DARWIN_IFF_PROMISC = 0x100,
    DARWIN_IFF_ALLMULTI = 0x200,
    DARWIN_IFF_MULTICAST = 0x8000,
};

// The name and the hardware address may run on past sdl_data.
struct darwin_sockaddr_dl {
    uint8_t sdl_len, sdl_family;
    uint16_t sdl_index;
    uint8_t sdl_type, sdl_nlen, sdl_alen, sdl_slen;
    char sdl_data[12];
};

struct darwin_ifaddrs {
    struct darwin_ifaddrs *ifa_next;
    char *ifa_name;
    unsigned ifa_flags;
    struct darwin_sockaddr *ifa_addr, *ifa_netmask, *ifa_dstaddr_;
    void *ifa_data;
};

struct darwin_ifmaddrs {
    struct darwin_ifmaddrs *ifma_next;
    struct darwin_sockaddr *ifma_name, *ifma_addr, *ifma_lladdr;
};

#pragma pack(push, 4)
struct darwin_if_data {
    uint8_t ifi_type, unchecked_kind[2], ifi_addrlen, ifi_hdrlen, unchecked_quotas[3];
    uint32_t ifi_mtu, ifi_metric, ifi_baudrate;
    uint32_t ifi_ipackets, ifi_ierrors, ifi_opackets, ifi_oerrors, ifi_collisions;
    uint32_t ifi_ibytes, ifi_obytes, ifi_imcasts, ifi_omcasts, ifi_iqdrops;
    uint32_t unchecked[9];
};

struct darwin_if_data64 {
    uint8_t ifi_type, unchecked_kind[2], ifi_addrlen, ifi_hdrlen, unchecked_quotas[3];
    uint32_t ifi_mtu, ifi_metric;
    uint64_t ifi_baudrate;
    uint64_t ifi_ipackets, ifi_ierrors, ifi_opackets, ifi_oerrors, ifi_collisions;
    uint64_t ifi_ibytes, ifi_obytes, ifi_imcasts, ifi_omcasts, ifi_iqdrops;
    uint32_t unchecked[6];
};

struct darwin_ifconf {
    int ifc_len;
    char *ifc_buf_;
};
#pragma pack(pop)

struct darwin_ifreq {
    char ifr_name_[16];
    union {
        struct darwin_sockaddr address;
        short flags;
        int number;
        void *pointer;
    } ifr_ifru;
};

constexpr uint32_t DARWIN_SIOCATMARK = 0x40047307;
constexpr uint32_t DARWIN_SIOCSPGRP = 0x80047308;
constexpr uint32_t DARWIN_SIOCGPGRP = 0x40047309;
constexpr uint32_t DARWIN_SIOCGIFFLAGS = 0xc0206911;
constexpr uint32_t DARWIN_SIOCGIFMETRIC = 0xc0206917;
constexpr uint32_t DARWIN_SIOCGIFADDR = 0xc0206921;
constexpr uint32_t DARWIN_SIOCGIFDSTADDR = 0xc0206922;
constexpr uint32_t DARWIN_SIOCGIFBRDADDR = 0xc0206923;
constexpr uint32_t DARWIN_SIOCGIFCONF = 0xc00c6924;
constexpr uint32_t DARWIN_SIOCGIFNETMASK = 0xc0206925;
constexpr uint32_t DARWIN_SIOCGIFMTU = 0xc0206933;

enum {
    DARWIN_NET_RT_IFLIST = 3,
    DARWIN_NET_RT_IFLIST2 = 6,
    DARWIN_RTM_VERSION = 5,
    DARWIN_RTM_NEWADDR = 0xc,
    DARWIN_RTM_IFINFO = 0xe,
    DARWIN_RTM_IFINFO2 = 0x12,
    DARWIN_RTM_NEWMADDR2 = 0x13,
    DARWIN_RTAX_NETMASK = 2,
    DARWIN_RTAX_IFP = 4,
    DARWIN_RTAX_IFA = 5,
    DARWIN_RTAX_BRD = 7,
    DARWIN_RTAX_MAX = 8,
};

// The routing messages all start with the same six fields.
struct darwin_if_msghdr {
    uint16_t ifm_msglen;
    uint8_t ifm_version, ifm_type;
    int ifm_addrs, ifm_flags;
    uint16_t ifm_index;
    struct darwin_if_data ifm_data;
};

struct darwin_if_msghdr2 {
    uint32_t unchecked_start[4];
    int ifm_snd_len, ifm_snd_maxlen, ifm_snd_drops, ifm_timer;
    struct darwin_if_data64 ifm_data;
};

struct darwin_ifa_msghdr {
    uint32_t unchecked_start[4];
    int ifam_metric;
};

struct darwin_ifma_msghdr2 {
    uint32_t unchecked_start[4];
    int32_t ifmam_refcount;
};
