// NET_RT_IFLIST and NET_RT_IFLIST2: the interfaces, as a run of routing messages.
#include "system/core/errors.h"
#include "system/sockets/interfaces.h"
#include "system/sockets/sockets.h"

#include <stdlib.h>
#include <string.h>

// The parts of the name after CTL_NET, PF_ROUTE and a protocol of 0.
enum { NAME_FAMILY = 3, NAME_OPERATION, NAME_INDEX, NAME_LENGTH };

struct output {
    char *bytes; // null to measure
    size_t room, size;
    int family; // 0 for all
};

struct message {
    int type;
    size_t header_size;
    union {
        struct darwin_if_msghdr link;
        struct darwin_if_msghdr2 wide_link;
        struct darwin_ifa_msghdr address;
        struct darwin_ifma_msghdr2 group;
    };
    union interface_address addresses[DARWIN_RTAX_MAX];
};

static size_t padded_length(const union interface_address *address) {
    return (address->any.sa_len + 3) & ~3;
}

// The kernel keeps a link-local address's interface in its second 16-bit word.
static void embed_scope(union interface_address *address) {
    struct darwin_sockaddr_in6 *inet6 = &address->inet6;
    if (address->any.sa_family == DARWIN_AF_INET6 && inet6->sin6_scope_id) {
        inet6->sin6_addr[2] = inet6->sin6_scope_id >> 8;
        inet6->sin6_addr[3] = inet6->sin6_scope_id;
        inet6->sin6_scope_id = 0;
    }
}

static void put(struct output *output, const void *data, size_t size) {
    if (output->bytes && output->size + size <= output->room)
        memcpy(output->bytes + output->size, data, size);
    output->size += size;
}

static void put_message(struct output *output, const struct interface_entry *entry,
                        struct message *message) {
    int family = message->addresses[DARWIN_RTAX_IFA].any.sa_family;
    if (output->family && family && family != output->family)
        return;
    struct darwin_if_msghdr *start = &message->link;
    start->ifm_msglen = message->header_size;
    start->ifm_version = DARWIN_RTM_VERSION;
    start->ifm_type = message->type;
    start->ifm_flags = family ? 0 : entry->public.ifa_flags;
    start->ifm_index = entry->index;
    for (int i = 0; i < DARWIN_RTAX_MAX; i++) {
        embed_scope(&message->addresses[i]);
        start->ifm_addrs |= message->addresses[i].any.sa_len ? 1 << i : 0;
        start->ifm_msglen += padded_length(&message->addresses[i]);
    }
    put(output, start, message->header_size);
    for (int i = 0; i < DARWIN_RTAX_MAX; i++)
        put(output, &message->addresses[i], padded_length(&message->addresses[i]));
}

static void put_link(struct output *output, const struct interface_entry *link, bool is_wide) {
    struct message message = {is_wide ? DARWIN_RTM_IFINFO2 : DARWIN_RTM_IFINFO,
                              is_wide ? sizeof message.wide_link : sizeof message.link,
                              .wide_link = {{}}, .addresses[DARWIN_RTAX_IFP] = link->address};
    if (is_wide)
        message.wide_link.ifm_data = link->wide_data;
    else
        message.link.ifm_data = link->data;
    put_message(output, link, &message);
}

static void put_address(struct output *output, const struct interface_entry *entry) {
    struct message message = {DARWIN_RTM_NEWADDR, sizeof message.address,
                              .addresses = {[DARWIN_RTAX_NETMASK] = entry->netmask,
                                            [DARWIN_RTAX_IFA] = entry->address,
                                            [DARWIN_RTAX_BRD] = entry->destination}};
    put_message(output, entry, &message);
}

static void put_group(const struct interface_entry *link, const union interface_address *group,
                      int users, void *output) {
    struct message message = {
        DARWIN_RTM_NEWMADDR2, sizeof message.group, .group.ifmam_refcount = users,
        .addresses = {[DARWIN_RTAX_IFP] = link->address, [DARWIN_RTAX_IFA] = *group}};
    put_message(output, link, &message);
}

static void put_interface(struct output *output, const struct interface_entry *link,
                          const struct interface_entry *end, bool is_wide) {
    put_link(output, link, is_wide);
    for (const struct interface_entry *entry = link + 1; entry < end && !interface_is_link(entry);
         entry++)
        put_address(output, entry);
    if (is_wide)
        interface_visit_groups(link, put_group, output);
}

int sockets_route_sysctl(const int *name, unsigned count, void *old, size_t *old_size) {
    if (count != NAME_LENGTH || !old_size)
        return darwin_fail(DARWIN_EINVAL);
    bool is_wide = name[NAME_OPERATION] == DARWIN_NET_RT_IFLIST2;
    if (!is_wide && name[NAME_OPERATION] != DARWIN_NET_RT_IFLIST)
        return darwin_fail(DARWIN_ENOTSUP);
    struct interface_list list;
    if (!interfaces_read(&list))
        return -1;
    struct output output = {old, old ? *old_size : 0, .family = name[NAME_FAMILY]};
    unsigned index = name[NAME_INDEX];
    for (struct interface_entry *entry = list.entries, *end = entry + list.count; entry < end;
         entry++)
        if (interface_is_link(entry) && (!index || index == entry->index))
            put_interface(&output, entry, end, is_wide);
    free(list.entries);
    if (old && output.size > output.room)
        return darwin_fail(DARWIN_ENOMEM);
    *old_size = output.size;
    return 0;
}
