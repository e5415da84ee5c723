// Services, protocols, networks, RPC programs, netgroups and Ethernet names, from the host's files.
#include "system/core/errors.h"
#include "system/netdb/netdb.h"

#include <netinet/ether.h>
#include <nss.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_key_t results[DATABASE_COUNT];

static void set_up(void) {
    static const char in_files[][12] = {"networks", "protocols", "services",
                                        "rpc",      "netgroup",  "ethers"};
    int error = errno;
    __nss_configure_lookup("hosts", "files dns");
    for (size_t i = 0; i < sizeof in_files / sizeof *in_files; i++)
        __nss_configure_lookup(in_files[i], "files");
    for (int database = 0; database < DATABASE_COUNT; database++)
        pthread_key_create(&results[database], free);
    errno = error;
}

void netdb_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
}

struct lookup_result *netdb_result(enum database database) {
    netdb_prepare();
    struct lookup_result *result = pthread_getspecific(results[database]);
    if (!result &&
        (!(result = malloc(sizeof *result)) || pthread_setspecific(results[database], result) != 0))
        stop_program("out of memory for the result of a network database lookup");
    return result;
}

struct servent *darwin_getservbyname(const char *name, const char *protocol) {
    struct lookup_result *result = netdb_result(SERVICES);
    struct servent *found = NULL;
    if (name)
        getservbyname_r(name, protocol, INTO(result, service, found));
    return found;
}

struct servent *darwin_getservbyport(int port, const char *protocol) {
    struct lookup_result *result = netdb_result(SERVICES);
    struct servent *found;
    return getservbyport_r(port, protocol, INTO(result, service, found)) ? NULL : found;
}

struct servent *darwin_getservent(void) {
    struct lookup_result *result = netdb_result(SERVICES);
    struct servent *found;
    return getservent_r(INTO(result, service, found)) ? NULL : found;
}

struct protoent *darwin_getprotobyname(const char *name) {
    struct lookup_result *result = netdb_result(PROTOCOLS);
    struct protoent *found;
    return getprotobyname_r(name, INTO(result, protocol, found)) ? NULL : found;
}

struct protoent *darwin_getprotobynumber(int number) {
    struct lookup_result *result = netdb_result(PROTOCOLS);
    struct protoent *found;
    return getprotobynumber_r(number, INTO(result, protocol, found)) ? NULL : found;
}

struct protoent *darwin_getprotoent(void) {
    struct lookup_result *result = netdb_result(PROTOCOLS);
    struct protoent *found;
    return getprotoent_r(INTO(result, protocol, found)) ? NULL : found;
}

// A network's family is always AF_INET, which has one number on both systems.
struct netent *darwin_getnetbyname(const char *name) {
    struct lookup_result *result = netdb_result(NETWORKS);
    struct netent *found;
    return getnetbyname_r(name, INTO(result, network, found), &darwin_h_errno) ? NULL : found;
}

struct netent *darwin_getnetbyaddr(uint32_t number, int family) {
    struct lookup_result *result = netdb_result(NETWORKS);
    struct netent *found;
    int error = getnetbyaddr_r(number, family, INTO(result, network, found), &darwin_h_errno);
    return error ? NULL : found;
}

struct netent *darwin_getnetent(void) {
    struct lookup_result *result = netdb_result(NETWORKS);
    struct netent *found;
    return getnetent_r(INTO(result, network, found), &darwin_h_errno) ? NULL : found;
}

struct rpcent *darwin_getrpcbyname(const char *name) {
    struct lookup_result *result = netdb_result(RPC_PROGRAMS);
    struct rpcent *found;
    return getrpcbyname_r(name, INTO(result, program, found)) ? NULL : found;
}

struct rpcent *darwin_getrpcbynumber(int number) {
    struct lookup_result *result = netdb_result(RPC_PROGRAMS);
    struct rpcent *found;
    return getrpcbynumber_r(number, INTO(result, program, found)) ? NULL : found;
}

struct rpcent *darwin_getrpcent(void) {
    struct lookup_result *result = netdb_result(RPC_PROGRAMS);
    struct rpcent *found;
    return getrpcent_r(INTO(result, program, found)) ? NULL : found;
}

static void rewind_with(void (*rewind)(int), int stay_open) {
    netdb_prepare();
    rewind(stay_open);
}

void darwin_sethostent(int stay_open) { rewind_with(sethostent, stay_open); }
void darwin_setnetent(int stay_open) { rewind_with(setnetent, stay_open); }
void darwin_setprotoent(int stay_open) { rewind_with(setprotoent, stay_open); }
void darwin_setservent(int stay_open) { rewind_with(setservent, stay_open); }
void darwin_setrpcent(int stay_open) { rewind_with(setrpcent, stay_open); }

void darwin_setnetgrent(const char *group) {
    netdb_prepare();
    setnetgrent(group);
}

int darwin_innetgr(const char *group, const char *host, const char *user, const char *domain) {
    netdb_prepare();
    return innetgr(group, host, user, domain);
}

int darwin_ether_hostton(const char *name, struct ether_addr *address) {
    netdb_prepare();
    return ether_hostton(name, address);
}

int darwin_ether_ntohost(char *name, const struct ether_addr *address) {
    netdb_prepare();
    return ether_ntohost(name, address);
}
