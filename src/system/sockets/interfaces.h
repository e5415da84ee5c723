// The host's interfaces and their addresses, in Darwin's terms. getifaddrs, the routing sysctls and
// the interface ioctls are all views of one list.
#pragma once

#include "system/sockets/interface_abi.h"

#include <net/if.h>

// Programs know the loopback interface by name, so the host's "lo" is shown as "lo0".
const char *interface_name_to_host(const char *darwin);
void interface_rename_for_darwin(char name[IF_NAMESIZE]);

union interface_address {
    struct darwin_sockaddr any;
    struct darwin_sockaddr_in inet;
    struct darwin_sockaddr_in6 inet6;
    struct darwin_sockaddr_dl link;
    char bytes[40];
};

// An interface's link-level address, or one of its others. An absent address has length 0.
struct interface_entry {
    struct darwin_ifaddrs public;
    unsigned index;
    char name[IF_NAMESIZE];
    union interface_address address, netmask, destination;
    struct darwin_if_data data; // these two for a link only
    struct darwin_if_data64 wide_data;
};

struct interface_list {
    struct interface_entry *entries; // from malloc; each link comes just before its addresses
    size_t count;
};

// False with a Darwin errno.
bool interfaces_read(struct interface_list *list);

static inline bool interface_is_link(const struct interface_entry *entry) {
    return entry->address.any.sa_family == DARWIN_AF_LINK;
}

typedef void interface_group_visitor(const struct interface_entry *link,
                                     const union interface_address *group, int users,
                                     void *context);

// Calls `visit` for each multicast group that an interface has joined.
void interface_visit_groups(const struct interface_entry *link, interface_group_visitor *visit,
                            void *context);
