// getaddrinfo and getnameinfo.
#include "system/core/translate.h"
#include "system/netdb/netdb.h"
#include "system/sockets/address.h"
#include "system/sockets/interfaces.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Darwin has one answer for a name or a service that it does not find.
static const struct translation lookup_errors[] = {
    {0, 0},
    SAME_NAME(EAI_NONAME),
    {DARWIN_EAI_NONAME, EAI_NODATA},
    {DARWIN_EAI_NONAME, EAI_ADDRFAMILY},
    {DARWIN_EAI_NONAME, EAI_SERVICE},
    SAME_NAME(EAI_AGAIN),
    SAME_NAME(EAI_BADFLAGS),
    SAME_NAME(EAI_FAMILY),
    SAME_NAME(EAI_MEMORY),
    SAME_NAME(EAI_SYSTEM),
    SAME_NAME(EAI_OVERFLOW),
    {DARWIN_EAI_BADHINTS, EAI_SOCKTYPE},
};

static const struct translation address_flags[] = {
    SAME_NAME(AI_PASSIVE),     SAME_NAME(AI_CANONNAME),
    SAME_NAME(AI_NUMERICHOST), SAME_NAME(AI_NUMERICSERV),
    SAME_NAME(AI_ALL),         SAME_NAME(AI_ADDRCONFIG),
    SAME_NAME(AI_V4MAPPED),    {DARWIN_AI_V4MAPPED_CFG, AI_V4MAPPED},
    {DARWIN_AI_UNUSABLE, 0},
};

// The zone is written in whichever form the flags ask for afterwards.
static const struct translation name_flags[] = {
    SAME_NAME(NI_NOFQDN),        SAME_NAME(NI_NUMERICHOST), SAME_NAME(NI_NAMEREQD),
    SAME_NAME(NI_NUMERICSERV),   SAME_NAME(NI_DGRAM),       {DARWIN_NI_WITHSCOPEID, 0},
    {DARWIN_NI_NUMERICSCOPE, 0},
};

static int error_to_darwin(int host) {
    if (host == EAI_SYSTEM)
        darwin_fail_from_host();
    return value_to_darwin(TABLE(lookup_errors), host, DARWIN_EAI_FAIL);
}

const char *darwin_gai_strerror(int error) {
    static const char messages[DARWIN_EAI_MAX][48] = {
        [0] = "Unknown error",
        [DARWIN_EAI_ADDRFAMILY] = "Address family for nodename not supported",
        [DARWIN_EAI_AGAIN] = "Temporary failure in name resolution",
        [DARWIN_EAI_BADFLAGS] = "Invalid value for ai_flags",
        [DARWIN_EAI_FAIL] = "Non-recoverable failure in name resolution",
        [DARWIN_EAI_FAMILY] = "ai_family not supported",
        [DARWIN_EAI_MEMORY] = "Memory allocation failure",
        [DARWIN_EAI_NODATA] = "No address associated with nodename",
        [DARWIN_EAI_NONAME] = "nodename nor servname provided, or not known",
        [DARWIN_EAI_SERVICE] = "servname not supported for ai_socktype",
        [DARWIN_EAI_SOCKTYPE] = "ai_socktype not supported",
        [DARWIN_EAI_SYSTEM] = "System error",
        [DARWIN_EAI_BADHINTS] = "Bad hints",
        [DARWIN_EAI_PROTOCOL] = "ai_protocol not supported",
        [DARWIN_EAI_OVERFLOW] = "argument buffer overflow",
    };
    return messages[(unsigned)error < DARWIN_EAI_MAX ? error : 0];
}

void darwin_freeaddrinfo(struct darwin_addrinfo *first) {
    for (struct darwin_addrinfo *next; first; first = next) {
        next = first->ai_next;
        free(first->ai_canonname);
        free(first->ai_addr);
        free(first);
    }
}

// Whether it is answered without a network, so that AI_ADDRCONFIG has no say.
static bool is_local_answer(const char *node) {
    return !node || strchr(node, ':') || inet_aton(node, &(struct in_addr){}) ||
           strcasecmp(node, "localhost") == 0;
}

static int hints_to_host(const struct darwin_addrinfo *hints, const char *node,
                         struct addrinfo *host) {
    long flags;
    if (!flags_to_host(TABLE(address_flags), hints->ai_flags ? hints->ai_flags : DARWIN_AI_DEFAULT,
                       &flags))
        return DARWIN_EAI_BADFLAGS;
    if (is_local_answer(node))
        flags &= ~AI_ADDRCONFIG;
    if (!node)
        flags &= ~AI_CANONNAME;
    *host = (struct addrinfo){flags, family_to_host(hints->ai_family), hints->ai_socktype,
                              hints->ai_protocol};
    if (host->ai_family < 0 || host->ai_family == AF_UNIX)
        return DARWIN_EAI_FAMILY;
    return host->ai_socktype < 0 || host->ai_socktype > SOCK_RAW ? DARWIN_EAI_BADHINTS : 0;
}

static struct darwin_addrinfo *copy_answer(const struct addrinfo *host) {
    struct darwin_addrinfo *answer = malloc(sizeof *answer);
    if (!answer)
        return nullptr;
    *answer = (struct darwin_addrinfo){
        .ai_family = family_to_darwin(host->ai_family),
        .ai_socktype = host->ai_socktype,
        .ai_protocol = host->ai_protocol,
        .ai_addrlen = host->ai_addrlen,
        .ai_canonname = host->ai_canonname ? strdup(host->ai_canonname) : nullptr,
        .ai_addr = malloc(host->ai_addrlen),
    };
    if (!answer->ai_addr || (host->ai_canonname && !answer->ai_canonname)) {
        darwin_freeaddrinfo(answer);
        return nullptr;
    }
    address_to_darwin(host->ai_addr, host->ai_addrlen, answer->ai_addr, host->ai_addrlen);
    return answer;
}

// Unless the hints say otherwise, each address comes for UDP and for TCP, and for nothing else.
static int copy_answers(const struct addrinfo *host, const struct darwin_addrinfo *hints,
                        struct darwin_addrinfo **first) {
    for (struct darwin_addrinfo **end = first; host; host = host->ai_next) {
        if (!hints->ai_socktype && !hints->ai_protocol && host->ai_protocol != IPPROTO_TCP &&
            host->ai_protocol != IPPROTO_UDP)
            continue;
        if (!(*end = copy_answer(host))) {
            darwin_freeaddrinfo(*first);
            *first = nullptr;
            return DARWIN_EAI_MEMORY;
        }
        end = &(*end)->ai_next;
    }
    return *first ? 0 : DARWIN_EAI_NONAME;
}

// The host would cut it down to 16 bits.
static bool is_port_too_large(const char *service) {
    char *end;
    return strtoul(service, &end, 10) > UINT16_MAX && !*end;
}

int darwin_getaddrinfo(const char *node, const char *service, const struct darwin_addrinfo *hints,
                       struct darwin_addrinfo **first) {
    static const struct darwin_addrinfo no_hints;
    *first = nullptr;
    hints = hints ? hints : &no_hints;
    node = node && *node ? node : nullptr;
    service = service && *service ? service : nullptr;
    if ((!node && !service) || (service && is_port_too_large(service)))
        return DARWIN_EAI_NONAME;
    struct addrinfo host_hints, *answers;
    int error = hints_to_host(hints, node, &host_hints);
    if (error)
        return error;

    char zoned[INET6_ADDRSTRLEN + IF_NAMESIZE];
    const char *zone = node ? strchr(node, '%') : nullptr;
    if (zone && strlen(node) < sizeof zoned) {
        snprintf(zoned, sizeof zoned, "%.*s%%%s", (int)(zone - node), node,
                 interface_name_to_host(zone + 1));
        node = zoned;
    }
    netdb_prepare();
    error = getaddrinfo(node, service, &host_hints, &answers);
    if (error)
        return error_to_darwin(error);
    error = copy_answers(answers, hints, first);
    freeaddrinfo(answers);
    return error;
}

static void rewrite_zone(char name[NI_MAXHOST], const struct host_address *address, int flags) {
    char *zone = address->any.sa_family == AF_INET6 ? strchr(name, '%') : nullptr;
    if (!zone || zone - name > INET6_ADDRSTRLEN)
        return;
    if (flags & DARWIN_NI_NUMERICSCOPE)
        snprintf(zone + 1, IF_NAMESIZE, "%u", address->inet6.sin6_scope_id);
    else
        interface_rename_for_darwin(zone + 1);
}

int darwin_getnameinfo(const void *address, socklen_t length, char *node, socklen_t node_size,
                       char *service, socklen_t service_size, int flags) {
    struct host_address host;
    if (!address || length < sizeof(struct darwin_sockaddr_in))
        return DARWIN_EAI_FAIL;
    if (!inet_address_to_host(address, &host))
        return DARWIN_EAI_FAMILY;
    long host_flags;
    if (!flags_to_host(TABLE(name_flags), flags, &host_flags))
        return DARWIN_EAI_BADFLAGS;

    char name[NI_MAXHOST] = "";
    bool wants_node = node && node_size;
    netdb_prepare();
    int error = getnameinfo(&host.any, host.length, wants_node ? name : nullptr, sizeof name,
                            service, service_size, host_flags);
    // Without a server to ask, an address simply has no name.
    if (error == EAI_AGAIN && !(flags & DARWIN_NI_NAMEREQD))
        error = getnameinfo(&host.any, host.length, name, sizeof name, service, service_size,
                            host_flags | NI_NUMERICHOST);
    if (error || !wants_node)
        return error_to_darwin(error);
    rewrite_zone(name, &host, flags);
    return (socklen_t)snprintf(node, node_size, "%s", name) < node_size ? 0 : DARWIN_EAI_OVERFLOW;
}
