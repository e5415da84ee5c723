// The loopback interface, seen through each of the calls that describe interfaces.
#include "loopback.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <net/if_dl.h>
#include <net/route.h>
#include <sys/ioctl.h>
#include <sys/sysctl.h>

static int is_loopback_address(const void *address) {
    const struct sockaddr_in *inet = address;
    return inet->sin_family == AF_INET && inet->sin_addr.s_addr == htonl(INADDR_LOOPBACK);
}

static void check_names(unsigned index) {
    char name[IF_NAMESIZE];
    CHECK_STRING(if_indextoname(index, name), "lo0");
    CHECK(if_nametoindex("absent0") == 0 && errno == ENXIO);
    struct if_nameindex *table = if_nameindex();
    CHECK_EQUAL(table[0].if_index, index);
    CHECK_STRING(table[0].if_name, "lo0");
    if_freenameindex(table);
}

static unsigned check_getifaddrs(unsigned index) {
    struct ifaddrs *link;
    CHECK_EQUAL(getifaddrs(&link), 0);
    struct sockaddr_dl *address = (struct sockaddr_dl *)link->ifa_addr;
    CHECK(address->sdl_family == AF_LINK && address->sdl_index == index && address->sdl_alen == 0);
    CHECK_STRING(link_ntoa(address), "lo0");
    CHECK(link->ifa_flags & IFF_LOOPBACK && is_loopback_address(link->ifa_next->ifa_addr));
    CHECK_EQUAL(((struct sockaddr_in *)link->ifa_next->ifa_netmask)->sin_addr.s_addr, 0xff);
    unsigned mtu = ((struct if_data *)link->ifa_data)->ifi_mtu;
    freeifaddrs(link);

    struct ifmaddrs *groups;
    CHECK_EQUAL(getifmaddrs(&groups), 0);
    CHECK_STRING(inet_ntoa(((struct sockaddr_in *)groups->ifma_addr)->sin_addr), "224.0.0.1");
    freeifmaddrs(groups);
    return mtu;
}

static void check_sysctl(unsigned index, unsigned mtu) {
    int name[] = {CTL_NET, PF_ROUTE, 0, AF_INET, NET_RT_IFLIST, index}, buffer[1024];
    size_t needed, size = sizeof buffer;
    CHECK_EQUAL(sysctl(name, 6, nullptr, &needed, nullptr, 0), 0);
    CHECK_EQUAL(sysctl(name, 6, buffer, &size, nullptr, 0), 0);
    CHECK_EQUAL(size, needed);
    struct if_msghdr *link = (struct if_msghdr *)buffer;
    CHECK(link->ifm_type == RTM_IFINFO && link->ifm_addrs == RTA_IFP &&
          link->ifm_data.ifi_mtu == mtu);
    struct ifa_msghdr *address = (struct ifa_msghdr *)((char *)link + link->ifm_msglen);
    CHECK(address->ifam_type == RTM_NEWADDR && address->ifam_index == index);
    struct sockaddr *netmask = (struct sockaddr *)(address + 1);
    CHECK(is_loopback_address((char *)netmask + netmask->sa_len));

    name[4] = NET_RT_IFLIST2;
    CHECK_FAILS(sysctl(name, 6, buffer, &(size_t){8}, nullptr, 0), ENOMEM);
    CHECK_EQUAL(sysctl(name, 6, buffer, &(size_t){sizeof buffer}, nullptr, 0), 0);
    CHECK(link->ifm_type == RTM_IFINFO2 && ((struct if_msghdr2 *)link)->ifm_data.ifi_mtu == mtu);
}

static void check_ioctls(unsigned mtu) {
    int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    struct ifreq request = {"lo0"}, list[8];
    CHECK(ioctl(descriptor, SIOCGIFMTU, &request) == 0 && request.ifr_mtu == mtu);
    CHECK(ioctl(descriptor, SIOCGIFFLAGS, &request) == 0 && request.ifr_flags & IFF_LOOPBACK);
    CHECK(ioctl(descriptor, SIOCGIFADDR, &request) == 0 && is_loopback_address(&request.ifr_addr));
    CHECK_FAILS(ioctl(descriptor, SIOCGIFMTU, &(struct ifreq){"absent0"}), ENXIO);
    struct ifconf all = {sizeof list, .ifc_req = list};
    CHECK_EQUAL(ioctl(descriptor, SIOCGIFCONF, &all), 0);
    CHECK(is_loopback_address((char *)list + _SIZEOF_ADDR_IFREQ(list[0]) + IFNAMSIZ));
}

static void check_text() {
    char text[INET6_ADDRSTRLEN];
    struct in6_addr address;
    CHECK_EQUAL(inet_pton(AF_INET6, "0::1", &address), 1);
    CHECK_STRING(inet_ntop(AF_INET6, &address, text, sizeof text), "::1");
    CHECK_STRING(inet_ntop(AF_INET6, &in6addr_linklocal_allnodes, text, sizeof text), "ff02::1");
    CHECK(!inet_ntop(AF_INET6, &address, text, 2) && errno == ENOSPC);
    CHECK_FAILS(inet_pton(AF_UNIX, "a", &address), EAFNOSUPPORT);
    CHECK_EQUAL(inet_net_pton(AF_INET, "127.0.0.0/8", &address, 4), 8);

    struct sockaddr_dl link = {sizeof link};
    link_addr("en0:8.0.9.13.d.30", &link);
    CHECK(link.sdl_nlen == 3 && link.sdl_alen == 6 && LLADDR(&link)[3] == 0x13);
    CHECK_STRING(addr2ascii(AF_LINK, &link, sizeof link, nullptr), "en0:8.0.9.13.d.30");
}

int main() {
    unsigned index = if_nametoindex("lo0");
    check_names(index);
    unsigned mtu = check_getifaddrs(index);
    CHECK(mtu >= 1280);
    check_sysctl(index, mtu);
    check_ioctls(mtu);
    check_text();
}
