// Lookups that need no name server: numbers, "localhost" and the host's own tables.
#include "loopback.h"

#include <net/if.h>
#include <netdb.h>
#include <sys/utsname.h>
#include <unistd.h>

static void check_getaddrinfo() {
    struct addrinfo *first, numeric = {.ai_flags = AI_NUMERICHOST};
    CHECK_EQUAL(getaddrinfo("127.0.0.1", "80", nullptr, &first), 0);
    struct sockaddr_in *address = (struct sockaddr_in *)first->ai_addr;
    CHECK(address->sin_len == 16 && address->sin_family == AF_INET &&
          address->sin_port == htons(80));
    CHECK_EQUAL(first->ai_protocol + first->ai_next->ai_protocol, IPPROTO_TCP + IPPROTO_UDP);
    CHECK(!first->ai_next->ai_next);
    freeaddrinfo(first);

    struct addrinfo hints = {AI_CANONNAME | AI_ADDRCONFIG, AF_INET, SOCK_STREAM};
    CHECK_EQUAL(getaddrinfo("localhost", nullptr, &hints, &first), 0);
    CHECK(first->ai_canonname && first->ai_socktype == SOCK_STREAM);
    freeaddrinfo(first);

    CHECK_EQUAL(getaddrinfo(nullptr, nullptr, nullptr, &first), EAI_NONAME);
    CHECK_EQUAL(getaddrinfo("localhost", nullptr, &numeric, &first), EAI_NONAME);
    CHECK_EQUAL(getaddrinfo("127.0.0.1", "no-such-service", nullptr, &first), EAI_NONAME);
    CHECK_EQUAL(getaddrinfo("127.0.0.1", nullptr, &(struct addrinfo){0, AF_LINK}, &first),
                EAI_FAMILY);
    CHECK_STRING(gai_strerror(EAI_NONAME), "nodename nor servname provided, or not known");
}

static void check_zones() {
    struct addrinfo *first, hints = {AI_NUMERICHOST, AF_INET6, SOCK_DGRAM};
    CHECK_EQUAL(getaddrinfo("fe80::1%lo0", "7", &hints, &first), 0);
    CHECK(first->ai_family == AF_INET6 && first->ai_addrlen == sizeof(struct sockaddr_in6));
    CHECK_EQUAL(((struct sockaddr_in6 *)first->ai_addr)->sin6_scope_id, if_nametoindex("lo0"));
    char node[NI_MAXHOST], service[NI_MAXSERV];
    int flags = NI_NUMERICHOST | NI_NUMERICSERV;
    CHECK_EQUAL(getnameinfo(first->ai_addr, 28, node, sizeof node, service, sizeof service, flags),
                0);
    CHECK_STRING(node, "fe80::1%lo0");
    CHECK_STRING(service, "7");
    CHECK_EQUAL(getnameinfo(first->ai_addr, 28, node, 11, nullptr, 0, flags), EAI_OVERFLOW);
    freeaddrinfo(first);
}

static void check_hosts() {
    struct hostent *host = gethostbyname("localhost");
    CHECK(host && host->h_length == 4 && host->h_addr[0] == 127);
    struct hostent *reverse = gethostbyaddr(host->h_addr, host->h_length, AF_INET);
    CHECK(reverse && reverse != host && memcmp(reverse->h_addr, host->h_addr, 4) == 0);
    host = gethostbyname2("::1", AF_INET6);
    CHECK(host && host->h_addrtype == AF_INET6);
    CHECK(!gethostbyname2("localhost", AF_UNIX) && h_errno == NO_RECOVERY);

    int error;
    host = getipnodebyname("127.0.0.1", AF_INET6, AI_V4MAPPED, &error);
    CHECK(host && IN6_IS_ADDR_V4MAPPED((struct in6_addr *)host->h_addr) && !host->h_addr_list[1]);
    freehostent(host);

    struct utsname system;
    char name[256];
    CHECK(uname(&system) == 0 && gethostname(name, sizeof name) == 0);
    CHECK_STRING(name, system.nodename);
    CHECK(gethostname(name, 2) == 0 && strlen(name) == 1);
}

static void check_tables() {
    CHECK(!getservbyname("no-such-service", nullptr) && !getprotobyname("no-such-protocol"));
    if (access(_PATH_SERVICES, R_OK) != 0)
        return;
    const struct servent *ssh = getservbyname("ssh", "tcp");
    CHECK_STRING(getservbyport(htons(53), "udp")->s_name, "domain");
    CHECK_EQUAL(ssh->s_port, htons(22));
    CHECK_EQUAL(getservbyname(ssh->s_name, ssh->s_proto)->s_port, htons(22));
    CHECK_EQUAL(getprotobyname("udp")->p_proto, IPPROTO_UDP);
    setprotoent(0);
    CHECK_EQUAL(getprotoent()->p_proto, 0);
    endprotoent();
}

int main() {
    check_getaddrinfo();
    check_zones();
    check_hosts();
    check_tables();
}
