// libresolv's queries. Both systems' resolvers descend from BIND 8, but lay out their state
// differently, so each query runs on a state of the host's that is made to match the program's.
#include "system/netdb/netdb.h"
#include "system/sockets/address.h"

#include <resolv.h>
#include <stdlib.h>
#include <string.h>

// struct __res_9_state, from libresolv's resolv.h.
struct resolver {
    int retrans, retry;
    unsigned long options;
    int nscount;
    struct darwin_sockaddr_in nsaddr_list[MAXNS]; // of family 0 for an IPv6 server
    uint16_t id;
    char *dnsrch[MAXDNSRCH + 1];
    char defdname[256];
    unsigned long pfcode;
    unsigned ndots : 4;
    char unused[100];
    int res_h_errno;
    int private[9];
    struct darwin_sockaddr_in6 *inet6_servers; // null unless there is one
    void *padding;
};

static_assert(sizeof(struct resolver) == 552 && offsetof(struct resolver, res_h_errno) == 496,
              "the layout of libresolv");

union server {
    struct darwin_sockaddr_in inet;
    struct darwin_sockaddr_in6 inet6;
    char space[128];
};

// These have the same bits on both systems.
enum {
    SHARED_OPTIONS = RES_INIT | RES_USEVC | RES_IGNTC | RES_RECURSE | RES_DEFNAMES | RES_DNSRCH |
                     RES_NOALIASES | RES_ROTATE
};

struct resolver darwin__res;

void darwin_res_9_setservers(struct resolver *resolver, const union server *servers, int count) {
    resolver->nscount = 0;
    for (int i = 0; i < count && resolver->nscount < MAXNS; i++) {
        int family = servers[i].inet.sin_family, slot = resolver->nscount;
        if (family == DARWIN_AF_INET6 && !resolver->inet6_servers)
            resolver->inet6_servers = calloc(MAXNS, sizeof *resolver->inet6_servers);
        if (family == DARWIN_AF_INET) {
            resolver->nsaddr_list[resolver->nscount++] = servers[i].inet;
        } else if (family == DARWIN_AF_INET6 && resolver->inet6_servers) {
            resolver->inet6_servers[slot] = servers[i].inet6;
            resolver->nsaddr_list[resolver->nscount++] = (struct darwin_sockaddr_in){};
        }
    }
}

int darwin_res_9_getservers(const struct resolver *resolver, union server *servers, int room) {
    int count = resolver->nscount < MAXNS ? resolver->nscount : MAXNS;
    for (int i = 0; i < count && i < room; i++) {
        if (!resolver->nsaddr_list[i].sin_family && resolver->inet6_servers)
            servers[i].inet6 = resolver->inet6_servers[i];
        else
            servers[i].inet = resolver->nsaddr_list[i];
    }
    return count;
}

static void adopt_servers(struct resolver *resolver, const struct __res_state *host) {
    union server servers[MAXNS];
    for (int i = 0; i < host->nscount; i++) {
        if (host->nsaddr_list[i].sin_family)
            address_to_darwin((const void *)&host->nsaddr_list[i], sizeof(struct sockaddr_in),
                              &servers[i], sizeof *servers);
        else
            address_to_darwin((const void *)host->_u._ext.nsaddrs[i], sizeof(struct sockaddr_in6),
                              &servers[i], sizeof *servers);
    }
    darwin_res_9_setservers(resolver, servers, host->nscount);
}

int darwin_res_9_ninit(struct resolver *resolver) {
    struct __res_state host = {};
    if (darwin_result(res_ninit(&host)) != 0)
        return -1;
    *resolver = (struct resolver){host.retrans, host.retry, host.options & SHARED_OPTIONS,
                                  .id = host.id, .ndots = host.ndots};
    adopt_servers(resolver, &host);
    memcpy(resolver->defdname, host.defdname, sizeof resolver->defdname);
    for (int i = 0; i < MAXDNSRCH && host.dnsrch[i]; i++)
        resolver->dnsrch[i] = resolver->defdname + (host.dnsrch[i] - host.defdname);
    res_nclose(&host);
    return 0;
}

// No connection outlasts a query, so there is none to close.
void darwin_res_9_nclose(struct resolver *) {}

void darwin_res_9_ndestroy(struct resolver *resolver) {
    free(resolver->inet6_servers);
    resolver->inet6_servers = nullptr;
    resolver->options &= ~RES_INIT;
}

static void add_host_server(struct __res_state *host, const union server *server) {
    struct host_address address;
    if (!inet_address_to_host(server, &address))
        return;
    if (address.any.sa_family == AF_INET) {
        host->nsaddr_list[host->nscount++] = address.inet;
        return;
    }
    struct sockaddr_in6 *copy = malloc(sizeof *copy); // res_nclose frees it
    if (copy) {
        *copy = address.inet6;
        host->_u._ext.nsaddrs[host->nscount++] = copy;
    }
}

static struct __res_state *open_host(struct __res_state *host, struct resolver *resolver) {
    if (!(resolver->options & RES_INIT))
        darwin_res_9_ninit(resolver);
    *host = (struct __res_state){
        resolver->retrans,        resolver->retry, resolver->options & SHARED_OPTIONS,
        .ndots = resolver->ndots, ._vcsock = -1,   ._u._ext.nssocks = {-1, -1, -1}};
    memcpy(host->dnsrch, resolver->dnsrch, sizeof host->dnsrch);
    memcpy(host->defdname, resolver->defdname, sizeof host->defdname);
    union server servers[MAXNS];
    int count = darwin_res_9_getservers(resolver, servers, MAXNS);
    for (int i = 0; i < count; i++)
        add_host_server(host, &servers[i]);
    return host;
}

static int close_host(struct __res_state *host, struct resolver *resolver, int result) {
    darwin_result(result);
    if (result < 0)
        darwin_h_errno = resolver->res_h_errno = host->res_h_errno;
    res_nclose(host);
    return result;
}

int darwin_res_9_nquery(struct resolver *resolver, const char *name, int class, int type,
                        unsigned char *answer, int room) {
    struct __res_state host;
    int length = res_nquery(open_host(&host, resolver), name, class, type, answer, room);
    return close_host(&host, resolver, length);
}

int darwin_res_9_nsearch(struct resolver *resolver, const char *name, int class, int type,
                         unsigned char *answer, int room) {
    struct __res_state host;
    int length = res_nsearch(open_host(&host, resolver), name, class, type, answer, room);
    return close_host(&host, resolver, length);
}

int darwin_res_9_nquerydomain(struct resolver *resolver, const char *name, const char *domain,
                              int class, int type, unsigned char *answer, int room) {
    struct __res_state host;
    int length =
        res_nquerydomain(open_host(&host, resolver), name, domain, class, type, answer, room);
    return close_host(&host, resolver, length);
}

int darwin_res_9_nsend(struct resolver *resolver, const unsigned char *query, int query_length,
                       unsigned char *answer, int room) {
    struct __res_state host;
    int length = res_nsend(open_host(&host, resolver), query, query_length, answer, room);
    return close_host(&host, resolver, length);
}

int darwin_res_9_nmkquery(struct resolver *resolver, int operation, const char *name, int class,
                          int type, const unsigned char *data, int data_length,
                          const unsigned char *record, unsigned char *query, int room) {
    struct __res_state host;
    int length = res_nmkquery(open_host(&host, resolver), operation, name, class, type, data,
                              data_length, record, query, room);
    return close_host(&host, resolver, length);
}

int darwin_res_9_init() {
    darwin_res_9_ndestroy(&darwin__res);
    return darwin_res_9_ninit(&darwin__res);
}

int darwin_res_9_query(const char *name, int class, int type, unsigned char *answer, int room) {
    return darwin_res_9_nquery(&darwin__res, name, class, type, answer, room);
}

int darwin_res_9_search(const char *name, int class, int type, unsigned char *answer, int room) {
    return darwin_res_9_nsearch(&darwin__res, name, class, type, answer, room);
}

int darwin_res_9_querydomain(const char *name, const char *domain, int class, int type,
                             unsigned char *answer, int room) {
    return darwin_res_9_nquerydomain(&darwin__res, name, domain, class, type, answer, room);
}

int darwin_res_9_send(const unsigned char *query, int length, unsigned char *answer, int room) {
    return darwin_res_9_nsend(&darwin__res, query, length, answer, room);
}

int darwin_res_9_mkquery(int operation, const char *name, int class, int type,
                         const unsigned char *data, int data_length, const unsigned char *record,
                         unsigned char *query, int room) {
    return darwin_res_9_nmkquery(&darwin__res, operation, name, class, type, data, data_length,
                                 record, query, room);
}
