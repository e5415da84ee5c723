// The ioctls on sockets, and those that ask about an interface. None changes an interface.
#include "system/core/translate.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"
#include "system/sockets/interfaces.h"
#include "system/sockets/sockets.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

static const struct translation socket_requests[] = {
    SAME_NAME(SIOCATMARK),
    SAME_NAME(SIOCSPGRP),
    SAME_NAME(SIOCGPGRP),
};

// An entry is as long as its address needs, and at least a struct ifreq.
static int list_addresses(const struct interface_list *list, struct darwin_ifconf *request) {
    int used = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct interface_entry *entry = &list->entries[i];
        int size = IF_NAMESIZE + entry->address.any.sa_len;
        if (used + size > request->ifc_len)
            break;
        memcpy(request->ifc_buf_ + used, entry->name, IF_NAMESIZE);
        memcpy(request->ifc_buf_ + used + IF_NAMESIZE, &entry->address, size - IF_NAMESIZE);
        used += size;
    }
    request->ifc_len = used;
    return 0;
}

static const struct interface_entry *find(const struct interface_list *list, const char *name,
                                          int family) {
    for (size_t i = 0; i < list->count; i++) {
        const struct interface_entry *entry = &list->entries[i];
        if (entry->address.any.sa_family == family && strncmp(entry->name, name, IF_NAMESIZE) == 0)
            return entry;
    }
    return nullptr;
}

static int describe_address(const struct interface_entry *entry, unsigned request,
                            struct darwin_sockaddr *answer) {
    if (!entry)
        return DARWIN_EADDRNOTAVAIL;
    if (request == DARWIN_SIOCGIFADDR || request == DARWIN_SIOCGIFNETMASK) {
        *answer = request == DARWIN_SIOCGIFADDR ? entry->address.any : entry->netmask.any;
        return 0;
    }
    *answer = entry->destination.any;
    unsigned needed =
        request == DARWIN_SIOCGIFBRDADDR ? DARWIN_IFF_BROADCAST : DARWIN_IFF_POINTOPOINT;
    return entry->public.ifa_flags & needed ? 0 : DARWIN_EINVAL;
}

// Returns a Darwin error.
static int describe(const struct interface_list *list, unsigned request,
                    struct darwin_ifreq *argument) {
    const struct interface_entry *link = find(list, argument->ifr_name_, DARWIN_AF_LINK);
    if (!link)
        return DARWIN_ENXIO;
    switch (request) {
    case DARWIN_SIOCGIFFLAGS:
        argument->ifr_ifru.flags = link->public.ifa_flags;
        return 0;
    case DARWIN_SIOCGIFMTU:
        argument->ifr_ifru.number = link->data.ifi_mtu;
        return 0;
    case DARWIN_SIOCGIFMETRIC:
        argument->ifr_ifru.number = link->data.ifi_metric;
        return 0;
    case DARWIN_SIOCGIFADDR:
    case DARWIN_SIOCGIFNETMASK:
    case DARWIN_SIOCGIFBRDADDR:
    case DARWIN_SIOCGIFDSTADDR:
        return describe_address(find(list, argument->ifr_name_, DARWIN_AF_INET), request,
                                &argument->ifr_ifru.address);
    default:
        return DARWIN_EOPNOTSUPP;
    }
}

int sockets_ioctl(int descriptor, unsigned request, void *argument) {
    if (host_socket_option(descriptor, SO_TYPE) < 0)
        return darwin_fail(errno == ENOTSOCK ? DARWIN_ENOTTY : DARWIN_EBADF);
    if (!argument)
        return darwin_fail(DARWIN_EFAULT);
    long host_request = value_to_host(TABLE(socket_requests), request, 0);
    if (host_request)
        return socket_result(ioctl(descriptor, host_request, argument));
    if ((char)(request >> 8) != 'i')
        return darwin_fail(DARWIN_EOPNOTSUPP);

    struct interface_list list;
    if (!interfaces_read(&list))
        return -1;
    int error = request == DARWIN_SIOCGIFCONF ? list_addresses(&list, argument)
                                              : describe(&list, request, argument);
    free(list.entries);
    return error ? darwin_fail(error) : 0;
}
