// The older lookups of hosts, which give a struct hostent.
#include "system/netdb/netdb.h"
#include "system/sockets/address.h"
#include "system/stdio/stdio.h"

#include <stdlib.h>
#include <string.h>

int darwin_h_errno;

static struct hostent *to_darwin(struct hostent *found) {
    if (found)
        found->h_addrtype = family_to_darwin(found->h_addrtype);
    return found;
}

static struct hostent *find_name(const char *name, int family, struct lookup_result *result,
                                 int *error) {
    struct hostent *found = nullptr;
    *error = NO_RECOVERY;
    if (result && name && (family == DARWIN_AF_INET || family == DARWIN_AF_INET6))
        gethostbyname2_r(name, family_to_host(family), INTO(result, host, found), error);
    if (found)
        *error = NETDB_SUCCESS;
    return to_darwin(found);
}

static struct hostent *find_address(const void *address, socklen_t length, int family,
                                    struct lookup_result *result, int *error) {
    struct hostent *found = nullptr;
    *error = NO_RECOVERY;
    if (result)
        gethostbyaddr_r(address, length, family_to_host(family), INTO(result, host, found), error);
    if (found)
        *error = NETDB_SUCCESS;
    return to_darwin(found);
}

struct hostent *darwin_gethostbyname2(const char *name, int family) {
    struct lookup_result *result = netdb_new_result();
    return netdb_keep(HOSTS, BY_NAME, result, find_name(name, family, result, &darwin_h_errno));
}

struct hostent *darwin_gethostbyname(const char *name) {
    return darwin_gethostbyname2(name, DARWIN_AF_INET);
}

struct hostent *darwin_gethostbyaddr(const void *address, socklen_t length, int family) {
    struct lookup_result *result = netdb_new_result();
    struct hostent *found = find_address(address, length, family, result, &darwin_h_errno);
    return netdb_keep(HOSTS, BY_NUMBER, result, found);
}

struct hostent *darwin_gethostent() {
    struct lookup_result *result = netdb_new_result();
    struct hostent *found = nullptr;
    if (result)
        gethostent_r(INTO(result, host, found), &darwin_h_errno);
    return netdb_keep(HOSTS, NEXT, result, to_darwin(found));
}

// The getipnode calls give the caller one allocation, so freehostent is free.
static struct hostent *keep_if_found(struct lookup_result *result, struct hostent *found) {
    if (!found)
        free(result);
    return found;
}

enum { MOST_MAPPED_ADDRESSES = 64 };

// For AI_V4MAPPED and AI_ALL, which getaddrinfo understands.
static struct hostent *find_mapped(const char *name, int flags, struct lookup_result *result,
                                   int *error) {
    struct darwin_addrinfo hints = {flags | DARWIN_AI_CANONNAME, DARWIN_AF_INET6, SOCK_STREAM};
    struct darwin_addrinfo *answers;
    int failure = darwin_getaddrinfo(name, nullptr, &hints, &answers);
    *error = !failure ? NETDB_SUCCESS : failure == DARWIN_EAI_AGAIN ? TRY_AGAIN : HOST_NOT_FOUND;
    if (failure)
        return nullptr;
    struct {
        char *no_aliases, *list[MOST_MAPPED_ADDRESSES + 1];
        char addresses[MOST_MAPPED_ADDRESSES][sizeof(struct in6_addr)], name[NI_MAXHOST];
    } *parts = memset(result->strings, 0, sizeof *parts);
    int count = 0;
    for (struct darwin_addrinfo *answer = answers; answer && count < MOST_MAPPED_ADDRESSES;
         answer = answer->ai_next, count++) {
        const struct darwin_sockaddr_in6 *address = answer->ai_addr;
        parts->list[count] =
            memcpy(parts->addresses[count], address->sin6_addr, sizeof address->sin6_addr);
    }
    strncpy(parts->name, answers->ai_canonname ? answers->ai_canonname : name, NI_MAXHOST - 1);
    darwin_freeaddrinfo(answers);
    result->host = (struct hostent){parts->name, &parts->no_aliases, DARWIN_AF_INET6,
                                    sizeof(struct in6_addr), parts->list};
    return &result->host;
}

struct hostent *darwin_getipnodebyname(const char *name, int family, int flags, int *error) {
    struct lookup_result *result = netdb_new_result();
    if (result && family == DARWIN_AF_INET6 &&
        flags & (DARWIN_AI_V4MAPPED | DARWIN_AI_V4MAPPED_CFG))
        return keep_if_found(result, find_mapped(name, flags, result, error));
    return keep_if_found(result, find_name(name, family, result, error));
}

struct hostent *darwin_getipnodebyaddr(const void *address, size_t length, int family, int *error) {
    struct lookup_result *result = netdb_new_result();
    return keep_if_found(result, find_address(address, length, family, result, error));
}

void darwin_herror(const char *prefix) {
    if (prefix && *prefix) {
        darwin_fputs(prefix, darwin___stderrp);
        darwin_fputs(": ", darwin___stderrp);
    }
    darwin_fputs(hstrerror(darwin_h_errno), darwin___stderrp);
    darwin_fputs("\n", darwin___stderrp);
}
