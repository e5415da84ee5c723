// Addresses as text, and the well-known IPv6 addresses.
#include "system/sockets/address.h"
#include "system/sockets/interfaces.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MULTICAST_ADDRESS(scope, group) \
    { \
        .s6_addr = { 0xff, (scope), [15] = (group) } \
    }

const struct in6_addr darwin_in6addr_nodelocal_allnodes = MULTICAST_ADDRESS(1, 1);
const struct in6_addr darwin_in6addr_linklocal_allnodes = MULTICAST_ADDRESS(2, 1);
const struct in6_addr darwin_in6addr_linklocal_allrouters = MULTICAST_ADDRESS(2, 2);
const struct in6_addr darwin_in6addr_linklocal_allv2routers = MULTICAST_ADDRESS(2, 0x16);

const char *darwin_inet_ntop(int family, const void *address, char *text, socklen_t size) {
    return darwin_pointer_result((void *)inet_ntop(family_to_host(family), address, text, size));
}

// Darwin allows an IPv6 address a zone, such as "%lo0".
int darwin_inet_pton(int family, const char *text, void *address) {
    char bare[INET6_ADDRSTRLEN];
    const char *zone = family == DARWIN_AF_INET6 ? strchr(text, '%') : nullptr;
    if (zone && zone - text < INET6_ADDRSTRLEN) {
        snprintf(bare, sizeof bare, "%.*s", (int)(zone - text), text);
        text = bare;
    }
    return darwin_result(inet_pton(family_to_host(family), text, address));
}

char *darwin_inet_net_ntop(int family, const void *address, int bits, char *text, size_t size) {
    return darwin_pointer_result(inet_net_ntop(family_to_host(family), address, bits, text, size));
}

int darwin_inet_net_pton(int family, const char *text, void *address, size_t size) {
    return darwin_result(inet_net_pton(family_to_host(family), text, address, size));
}

enum { LINK_DATA_START = offsetof(struct darwin_sockaddr_dl, sdl_data) };

// "NAME:1.2.a.b", with either part left out if it is empty.
char *darwin_link_ntoa(const struct darwin_sockaddr_dl *link) {
    static char text[4 * DARWIN_SOCK_MAXADDRLEN + 2];
    const unsigned char *data = (const unsigned char *)link + LINK_DATA_START;
    char *end = text + sprintf(text, "%.*s", link->sdl_nlen, data);
    for (int i = 0; i < link->sdl_alen; i++) {
        const char *separator = i ? "." : link->sdl_nlen ? ":" : "";
        end += sprintf(end, "%s%x", separator, data[link->sdl_nlen + i]);
    }
    return text;
}

// The caller says how much room there is in sdl_len.
void darwin_link_addr(const char *text, struct darwin_sockaddr_dl *link) {
    size_t length = link->sdl_len, room = length > LINK_DATA_START ? length - LINK_DATA_START : 0;
    unsigned char *data = (unsigned char *)memset(link, 0, length) + LINK_DATA_START;
    link->sdl_len = length;
    link->sdl_family = DARWIN_AF_LINK;
    const char *colon = strchr(text, ':');
    if (colon) {
        link->sdl_nlen = (size_t)(colon - text) < room ? (size_t)(colon - text) : room;
        memcpy(data, text, link->sdl_nlen);
        text = colon + 1;
    }
    for (size_t used = link->sdl_nlen; used < room && isxdigit((unsigned char)*text); used++) {
        char digits[3] = {text[0], isxdigit((unsigned char)text[1]) ? text[1] : '\0'};
        data[used] = strtoul(digits, nullptr, 16);
        link->sdl_alen++;
        text += strlen(digits);
        text += *text == '.' || *text == ':' || *text == '-';
    }
}

int darwin_ascii2addr(int family, const char *text, void *address) {
    if (family == DARWIN_AF_INET)
        return inet_aton(text, address) ? (int)sizeof(in_addr_t) : darwin_fail(DARWIN_EINVAL);
    if (family != DARWIN_AF_LINK)
        return darwin_fail(DARWIN_EPROTONOSUPPORT);
    darwin_link_addr(text, address);
    return sizeof(struct darwin_sockaddr_dl);
}

char *darwin_addr2ascii(int family, const void *address, int length, char *buffer) {
    bool is_inet = family == DARWIN_AF_INET;
    if (!is_inet && family != DARWIN_AF_LINK) {
        errno = DARWIN_EPROTONOSUPPORT;
        return nullptr;
    }
    if ((size_t)length != (is_inet ? sizeof(in_addr_t) : sizeof(struct darwin_sockaddr_dl))) {
        errno = DARWIN_ENAMETOOLONG;
        return nullptr;
    }
    char *text = is_inet ? inet_ntoa(*(const struct in_addr *)address) : darwin_link_ntoa(address);
    return buffer ? memcpy(buffer, text, strlen(text) + 1) : text;
}
