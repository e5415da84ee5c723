#include "system/sockets/interfaces.h"

#include "system/core/translate.h"
#include "system/sockets/address.h"

#include <ifaddrs.h>
#include <net/ethernet.h>
#include <net/if_arp.h>
#include <netpacket/packet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define HOST_LOOPBACK "lo"
#define LOOPBACK "lo0"

// From net/if_types.h, which follows IANA's numbers.
enum { TYPE_OTHER = 0x1, TYPE_ETHERNET = 0x6, TYPE_PPP = 0x17, TYPE_LOOPBACK = 0x18 };

static const struct translation link_types[] = {
    {TYPE_ETHERNET, ARPHRD_ETHER},
    {TYPE_PPP, ARPHRD_PPP},
    {TYPE_LOOPBACK, ARPHRD_LOOPBACK},
};

static const struct translation interface_flags[] = {
    SAME_NAME(IFF_UP),          SAME_NAME(IFF_BROADCAST), SAME_NAME(IFF_DEBUG),
    SAME_NAME(IFF_LOOPBACK),    SAME_NAME(IFF_RUNNING),   SAME_NAME(IFF_NOARP),
    SAME_NAME(IFF_POINTOPOINT), SAME_NAME(IFF_PROMISC),   SAME_NAME(IFF_ALLMULTI),
    SAME_NAME(IFF_MULTICAST),
};

const char *interface_name_to_host(const char *darwin) {
    return strcmp(darwin, LOOPBACK) == 0 ? HOST_LOOPBACK : darwin;
}

void interface_rename_for_darwin(char name[IF_NAMESIZE]) {
    if (strcmp(name, HOST_LOOPBACK) == 0)
        memcpy(name, LOOPBACK, sizeof LOOPBACK);
}

static unsigned read_mtu(const char *host_name) {
    struct ifreq request = {};
    snprintf(request.ifr_name, sizeof request.ifr_name, "%s", host_name);
    int any_socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    ioctl(any_socket, SIOCGIFMTU, &request);
    close(any_socket);
    return request.ifr_mtu;
}

// The host's getifaddrs has these too, but cut to 32 bits.
static void read_counters(const char *host_name, struct darwin_if_data64 *data) {
    FILE *table = fopen("/proc/net/dev", "re");
    if (!table)
        return;
    for (char line[512]; fgets(line, sizeof line, table);) {
        char *cursor = line + strspn(line, " ");
        if (strcmp(strsep(&cursor, ":"), host_name) != 0 || !cursor)
            continue;
        uint64_t column[14];
        for (size_t i = 0; i < COUNT_OF(column); i++)
            column[i] = strtoull(cursor, &cursor, 10);
        *data = (struct darwin_if_data64){
            .ifi_ibytes = column[0],
            .ifi_ipackets = column[1],
            .ifi_ierrors = column[2],
            .ifi_iqdrops = column[3],
            .ifi_imcasts = column[7],
            .ifi_obytes = column[8],
            .ifi_opackets = column[9],
            .ifi_oerrors = column[10],
            .ifi_collisions = column[13],
        };
    }
    fclose(table);
}

static struct darwin_if_data narrow(const struct darwin_if_data64 *wide) {
    return (struct darwin_if_data){
        .ifi_type = wide->ifi_type,
        .ifi_addrlen = wide->ifi_addrlen,
        .ifi_hdrlen = wide->ifi_hdrlen,
        .ifi_mtu = wide->ifi_mtu,
        .ifi_ipackets = wide->ifi_ipackets,
        .ifi_ierrors = wide->ifi_ierrors,
        .ifi_opackets = wide->ifi_opackets,
        .ifi_oerrors = wide->ifi_oerrors,
        .ifi_collisions = wide->ifi_collisions,
        .ifi_ibytes = wide->ifi_ibytes,
        .ifi_obytes = wide->ifi_obytes,
        .ifi_imcasts = wide->ifi_imcasts,
        .ifi_iqdrops = wide->ifi_iqdrops,
    };
}

static void describe_link(struct interface_entry *entry, const struct ifaddrs *host) {
    const struct sockaddr_ll *hardware = (const struct sockaddr_ll *)host->ifa_addr;
    int type = value_to_darwin(TABLE(link_types), hardware ? hardware->sll_hatype : ARPHRD_NONE,
                               TYPE_OTHER);
    size_t name_length = strlen(entry->name),
           hardware_length = type == TYPE_ETHERNET ? ETH_ALEN : 0;
    size_t start = offsetof(struct darwin_sockaddr_dl, sdl_data);
    size_t length = (start + name_length + hardware_length + 3) & ~(size_t)3;
    entry->address.link = (struct darwin_sockaddr_dl){
        length > sizeof entry->address.link ? length : sizeof entry->address.link,
        DARWIN_AF_LINK,
        entry->index,
        type,
        name_length,
        hardware_length};
    memcpy(entry->address.bytes + start, entry->name, name_length);
    if (hardware_length)
        memcpy(entry->address.bytes + start + name_length, hardware->sll_addr, hardware_length);

    struct darwin_if_data64 *data = &entry->wide_data;
    read_counters(host->ifa_name, data);
    data->ifi_type = type;
    data->ifi_addrlen = hardware_length;
    data->ifi_hdrlen = type == TYPE_ETHERNET ? ETH_HLEN : 0;
    data->ifi_mtu = read_mtu(host->ifa_name);
    entry->data = narrow(data);
}

static void copy_address(union interface_address *address, const struct sockaddr *host) {
    if (host)
        address_to_darwin(host,
                          host->sa_family == AF_INET ? sizeof address->inet : sizeof address->inet6,
                          address, sizeof *address);
}

static bool is_link(const struct ifaddrs *host) {
    return !host->ifa_addr || host->ifa_addr->sa_family == AF_PACKET;
}

// An alias is named "eth0:1" on Linux.
static bool is_address_of(const struct ifaddrs *host, const struct ifaddrs *link) {
    size_t length = strcspn(host->ifa_name, ":");
    return !is_link(host) && length == strlen(link->ifa_name) &&
           memcmp(host->ifa_name, link->ifa_name, length) == 0;
}

static void add_interface(struct interface_list *list, const struct ifaddrs *link,
                          const struct ifaddrs *all) {
    struct interface_entry blank = {
        .public.ifa_flags = flags_to_darwin(TABLE(interface_flags), link->ifa_flags),
        .index = if_nametoindex(link->ifa_name),
    };
    snprintf(blank.name, sizeof blank.name, "%s", link->ifa_name);
    interface_rename_for_darwin(blank.name);
    list->entries[list->count] = blank;
    describe_link(&list->entries[list->count++], link);

    for (const struct ifaddrs *host = all; host; host = host->ifa_next) {
        if (!is_address_of(host, link))
            continue;
        struct interface_entry *entry = &list->entries[list->count++];
        *entry = blank;
        copy_address(&entry->address, host->ifa_addr);
        copy_address(&entry->netmask, host->ifa_netmask);
        copy_address(&entry->destination, host->ifa_dstaddr);
    }
}

bool interfaces_read(struct interface_list *list) {
    struct ifaddrs *all;
    if (darwin_result(getifaddrs(&all)) != 0)
        return false;
    size_t capacity = 1;
    for (const struct ifaddrs *host = all; host; host = host->ifa_next)
        capacity++;
    *list = (struct interface_list){calloc(capacity, sizeof *list->entries)};
    for (const struct ifaddrs *host = all; host && list->entries; host = host->ifa_next)
        if (is_link(host))
            add_interface(list, host, all);
    freeifaddrs(all);
    return darwin_pointer_result(list->entries);
}

static struct darwin_sockaddr *if_present(union interface_address *address) {
    return address->any.sa_len ? &address->any : nullptr;
}

// The list is one allocation, so freeifaddrs is free.
int darwin_getifaddrs(struct darwin_ifaddrs **first) {
    struct interface_list list;
    if (!interfaces_read(&list))
        return -1;
    for (size_t i = 0; i < list.count; i++) {
        struct interface_entry *entry = &list.entries[i];
        entry->public = (struct darwin_ifaddrs){
            i + 1 < list.count ? &entry[1].public : nullptr,
            entry->name,
            entry->public.ifa_flags,
            &entry->address.any,
            if_present(&entry->netmask),
            if_present(&entry->destination),
            interface_is_link(entry) ? &entry->data : nullptr,
        };
    }
    *first = list.count ? &list.entries->public : nullptr;
    if (!list.count)
        free(list.entries);
    return 0;
}

unsigned darwin_if_nametoindex(const char *name) {
    unsigned index = if_nametoindex(interface_name_to_host(name));
    if (!index)
        errno = DARWIN_ENXIO;
    return index;
}

char *darwin_if_indextoname(unsigned index, char *name) {
    if (!darwin_pointer_result(if_indextoname(index, name)))
        return nullptr;
    interface_rename_for_darwin(name);
    return name;
}

// One allocation, with the names after the array.
struct if_nameindex *darwin_if_nameindex() {
    struct interface_list list;
    if (!interfaces_read(&list))
        return nullptr;
    struct if_nameindex *table = calloc(list.count + 1, sizeof *table + IF_NAMESIZE);
    for (size_t i = 0, count = 0; table && i < list.count; i++) {
        if (interface_is_link(&list.entries[i])) {
            char *name = (char *)&table[list.count + 1] + i * IF_NAMESIZE;
            memcpy(name, list.entries[i].name, IF_NAMESIZE);
            table[count++] = (struct if_nameindex){list.entries[i].index, name};
        }
    }
    free(list.entries);
    return table;
}
