// Services, protocols, networks, RPC programs, netgroups and Ethernet names, from the host's files.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/netdb/netdb.h"

#include <netinet/ether.h>
#include <nss.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_key_t results[DATABASE_COUNT][LOOKUP_COUNT];

static void set_up() {
    static const char in_files[][12] = {"networks", "protocols", "services",
                                        "rpc",      "netgroup",  "ethers"};
    int error = errno;
    __nss_configure_lookup("hosts", "files dns");
    for (size_t i = 0; i < COUNT_OF(in_files); i++)
        __nss_configure_lookup(in_files[i], "files");
    for (int database = 0; database < DATABASE_COUNT; database++)
        for (int lookup = 0; lookup < LOOKUP_COUNT; lookup++)
            pthread_key_create(&results[database][lookup], free);
    errno = error;
}

void netdb_prepare() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_up);
}

struct lookup_result *netdb_new_result() {
    netdb_prepare();
    return malloc(sizeof(struct lookup_result));
}

void *netdb_keep(enum database database, enum lookup lookup, struct lookup_result *result,
                 void *found) {
    pthread_key_t key = results[database][lookup];
    void *previous = pthread_getspecific(key);
    bool is_kept = found && pthread_setspecific(key, result) == 0;
    free(is_kept ? previous : result);
    return is_kept ? found : nullptr;
}

struct servent *darwin_getservbyname(const char *name, const char *protocol) {
    struct lookup_result *result = netdb_new_result();
    struct servent *found = nullptr;
    if (result && name)
        getservbyname_r(name, protocol, INTO(result, service, found));
    return netdb_keep(SERVICES, BY_NAME, result, found);
}

struct servent *darwin_getservbyport(int port, const char *protocol) {
    struct lookup_result *result = netdb_new_result();
    struct servent *found = nullptr;
    if (result)
        getservbyport_r(port, protocol, INTO(result, service, found));
    return netdb_keep(SERVICES, BY_NUMBER, result, found);
}

struct servent *darwin_getservent() {
    struct lookup_result *result = netdb_new_result();
    struct servent *found = nullptr;
    if (result)
        getservent_r(INTO(result, service, found));
    return netdb_keep(SERVICES, NEXT, result, found);
}

struct protoent *darwin_getprotobyname(const char *name) {
    struct lookup_result *result = netdb_new_result();
    struct protoent *found = nullptr;
    if (result)
        getprotobyname_r(name, INTO(result, protocol, found));
    return netdb_keep(PROTOCOLS, BY_NAME, result, found);
}

struct protoent *darwin_getprotobynumber(int number) {
    struct lookup_result *result = netdb_new_result();
    struct protoent *found = nullptr;
    if (result)
        getprotobynumber_r(number, INTO(result, protocol, found));
    return netdb_keep(PROTOCOLS, BY_NUMBER, result, found);
}

struct protoent *darwin_getprotoent() {
    struct lookup_result *result = netdb_new_result();
    struct protoent *found = nullptr;
    if (result)
        getprotoent_r(INTO(result, protocol, found));
    return netdb_keep(PROTOCOLS, NEXT, result, found);
}

// A network's family is always AF_INET, which has one number on both systems.
struct netent *darwin_getnetbyname(const char *name) {
    struct lookup_result *result = netdb_new_result();
    struct netent *found = nullptr;
    if (result)
        getnetbyname_r(name, INTO(result, network, found), &darwin_h_errno);
    return netdb_keep(NETWORKS, BY_NAME, result, found);
}

struct netent *darwin_getnetbyaddr(uint32_t number, int family) {
    struct lookup_result *result = netdb_new_result();
    struct netent *found = nullptr;
    if (result)
        getnetbyaddr_r(number, family, INTO(result, network, found), &darwin_h_errno);
    return netdb_keep(NETWORKS, BY_NUMBER, result, found);
}

struct netent *darwin_getnetent() {
    struct lookup_result *result = netdb_new_result();
    struct netent *found = nullptr;
    if (result)
        getnetent_r(INTO(result, network, found), &darwin_h_errno);
    return netdb_keep(NETWORKS, NEXT, result, found);
}

struct rpcent *darwin_getrpcbyname(const char *name) {
    struct lookup_result *result = netdb_new_result();
    struct rpcent *found = nullptr;
    if (result)
        getrpcbyname_r(name, INTO(result, program, found));
    return netdb_keep(RPC_PROGRAMS, BY_NAME, result, found);
}

struct rpcent *darwin_getrpcbynumber(int number) {
    struct lookup_result *result = netdb_new_result();
    struct rpcent *found = nullptr;
    if (result)
        getrpcbynumber_r(number, INTO(result, program, found));
    return netdb_keep(RPC_PROGRAMS, BY_NUMBER, result, found);
}

struct rpcent *darwin_getrpcent() {
    struct lookup_result *result = netdb_new_result();
    struct rpcent *found = nullptr;
    if (result)
        getrpcent_r(INTO(result, program, found));
    return netdb_keep(RPC_PROGRAMS, NEXT, result, found);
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
