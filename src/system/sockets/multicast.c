// The multicast groups that interfaces have joined, and a socket's filter on a group's sources.
#include "system/core/translate.h"
#include "system/sockets/address.h"
#include "system/sockets/interfaces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An interface's line starts with its index; its groups follow, indented.
static void visit_inet_groups(FILE *table, const struct interface_entry *link,
                              interface_group_visitor *visit, void *context) {
    unsigned long index = 0;
    for (char line[256], *cursor; fgets(line, sizeof line, table);) {
        if (line[0] != '\t') {
            index = strtoul(line, nullptr, 10);
        } else if (index == link->index) {
            union interface_address group = {.inet = {sizeof group.inet, DARWIN_AF_INET}};
            group.inet.sin_addr = strtoul(line, &cursor, 16);
            visit(link, &group, strtol(cursor, nullptr, 10), context);
        }
    }
}

// Each line is: index, name, 32 hexadecimal digits, users.
static void visit_inet6_groups(FILE *table, const struct interface_entry *link,
                               interface_group_visitor *visit, void *context) {
    for (char line[256], digits[33] = {}, users[16]; fgets(line, sizeof line, table);) {
        if (strtoul(line, nullptr, 10) != link->index ||
            sscanf(line, "%*s %*s %32s %15s", digits, users) != 2)
            continue;
        union interface_address group = {.inet6 = {sizeof group.inet6, DARWIN_AF_INET6}};
        for (size_t i = 0; i < sizeof group.inet6.sin6_addr; i++)
            group.inet6.sin6_addr[i] =
                strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, nullptr, 16);
        visit(link, &group, strtol(users, nullptr, 10), context);
    }
}

void interface_visit_groups(const struct interface_entry *link, interface_group_visitor *visit,
                            void *context) {
    FILE *table = fopen("/proc/net/igmp", "re");
    if (table) {
        visit_inet_groups(table, link, visit, context);
        fclose(table);
    }
    table = fopen("/proc/net/igmp6", "re");
    if (table) {
        visit_inet6_groups(table, link, visit, context);
        fclose(table);
    }
}

struct membership {
    struct darwin_ifmaddrs public;
    union interface_address link, group;
};

struct membership_list {
    struct darwin_ifmaddrs *first, **end;
    bool has_failed;
};

static void add_membership(const struct interface_entry *link, const union interface_address *group,
                           [[maybe_unused]] int users, void *context) {
    struct membership_list *list = context;
    struct membership *added = malloc(sizeof *added);
    list->has_failed |= !added;
    if (!added)
        return;
    *added =
        (struct membership){{nullptr, &added->link.any, &added->group.any}, link->address, *group};
    *list->end = &added->public;
    list->end = &added->public.ifma_next;
}

void darwin_freeifmaddrs(struct darwin_ifmaddrs *first) {
    for (struct darwin_ifmaddrs *next; first; first = next) {
        next = first->ifma_next;
        free(first);
    }
}

int darwin_getifmaddrs(struct darwin_ifmaddrs **first) {
    struct interface_list interfaces;
    if (!interfaces_read(&interfaces))
        return -1;
    struct membership_list list = {.end = &list.first};
    for (size_t i = 0; i < interfaces.count; i++)
        if (interface_is_link(&interfaces.entries[i]))
            interface_visit_groups(&interfaces.entries[i], add_membership, &list);
    free(interfaces.entries);
    if (list.has_failed) {
        darwin_freeifmaddrs(list.first);
        return darwin_fail(DARWIN_ENOMEM);
    }
    *first = list.first;
    return 0;
}

enum { MOST_SOURCES = 128 }; // IP_MAX_SOCK_SRC_FILTER

static const struct translation filter_modes[] = {SAME_NAME(MCAST_INCLUDE),
                                                  SAME_NAME(MCAST_EXCLUDE)};

int darwin_setipv4sourcefilter(int descriptor, struct in_addr interface, struct in_addr group,
                               uint32_t mode, uint32_t count, const struct in_addr *sources) {
    mode = value_to_host(TABLE(filter_modes), mode, -1);
    return socket_result(setipv4sourcefilter(descriptor, interface, group, mode, count, sources));
}

int darwin_getipv4sourcefilter(int descriptor, struct in_addr interface, struct in_addr group,
                               uint32_t *mode, uint32_t *count, struct in_addr *sources) {
    if (getipv4sourcefilter(descriptor, interface, group, mode, count, sources) != 0)
        return socket_result(-1);
    *mode = value_to_darwin(TABLE(filter_modes), *mode, 0);
    return 0;
}

int darwin_setsourcefilter(int descriptor, uint32_t interface, const void *group, socklen_t length,
                           uint32_t mode, uint32_t count,
                           const struct darwin_sockaddr_storage *sources) {
    struct sockaddr_storage host_sources[MOST_SOURCES];
    struct host_address host;
    if (count > MOST_SOURCES)
        return darwin_fail(DARWIN_ENOBUFS);
    for (uint32_t i = 0; i < count; i++) {
        if (!inet_address_to_host(&sources[i], &host))
            return -1;
        host_sources[i] = host.storage;
    }
    if (!address_to_host(group, length, &host))
        return -1;
    mode = value_to_host(TABLE(filter_modes), mode, -1);
    return socket_result(
        setsourcefilter(descriptor, interface, &host.any, host.length, mode, count, host_sources));
}

int darwin_getsourcefilter(int descriptor, uint32_t interface, const void *group, socklen_t length,
                           uint32_t *mode, uint32_t *count, struct sockaddr_storage *sources) {
    struct host_address host;
    uint32_t room = *count;
    if (!address_to_host(group, length, &host))
        return -1;
    if (getsourcefilter(descriptor, interface, &host.any, host.length, mode, count, sources) != 0)
        return socket_result(-1);
    *mode = value_to_darwin(TABLE(filter_modes), *mode, 0);
    for (uint32_t i = 0; i < room && i < *count; i++)
        address_to_darwin((struct sockaddr *)&sources[i], host.length, &sources[i],
                          sizeof *sources);
    return 0;
}
