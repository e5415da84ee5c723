// Queries a name server that this program runs itself.
#include "loopback.h"

#include <netdb.h>
#include <pthread.h>

struct state {
    long opaque[69];
};

union server {
    struct sockaddr_in inet;
    char space[128];
};

int res_9_ninit(struct state *);
void res_9_ndestroy(struct state *);
void res_9_setservers(struct state *, const union server *, int);
int res_9_getservers(struct state *, union server *, int);
int res_9_nquery(struct state *, const char *, int, int, unsigned char *, int);
int res_9_dn_expand(const void *, const void *, const void *, char *, int);
unsigned res_9_ns_get16(const unsigned char *);

enum { CLASS_INTERNET = 1, TYPE_ADDRESS = 1, HEADER_SIZE = 12, NO_SUCH_NAME = 3 };

static const unsigned char record[] = {0xc0, HEADER_SIZE, 0, 1, 0,   1, 0, 0,
                                       0,    9,           0, 4, 127, 0, 0, 7};

// Answers the first question, and denies the second.
static void *serve(void *server) {
    for (int round = 0; round < 2; round++) {
        unsigned char packet[512];
        struct sockaddr from;
        ssize_t size = recvfrom(*(int *)server, packet, 256, 0, &from, &(socklen_t){sizeof from});
        packet[2] |= 0x80;
        packet[3] = 0x80 | (round ? NO_SUCH_NAME : 0);
        packet[7] = !round;
        memcpy(packet + size, record, sizeof record);
        sendto(*(int *)server, packet, size + (round ? 0 : sizeof record), 0, &from, sizeof from);
    }
    return nullptr;
}

int main() {
    union server address, found[3];
    int server = bound_socket(SOCK_DGRAM, &address.inet);
    pthread_t thread;
    pthread_create(&thread, nullptr, serve, &server);

    struct state state = {};
    CHECK_EQUAL(res_9_ninit(&state), 0);
    res_9_setservers(&state, &address, 1);
    CHECK_EQUAL(res_9_getservers(&state, found, 3), 1);
    CHECK_EQUAL(found[0].inet.sin_port, address.inet.sin_port);

    unsigned char answer[512];
    char name[64];
    int size =
        res_9_nquery(&state, "one.test", CLASS_INTERNET, TYPE_ADDRESS, answer, sizeof answer);
    CHECK(size > HEADER_SIZE && answer[size - 1] == 7 && res_9_ns_get16(answer + 6) == 1);
    CHECK_EQUAL(res_9_dn_expand(answer, answer + size, answer + size - sizeof record, name, 64), 2);
    CHECK_STRING(name, "one.test");
    CHECK_EQUAL(res_9_nquery(&state, "two.test", CLASS_INTERNET, TYPE_ADDRESS, answer, 512), -1);
    CHECK_EQUAL(h_errno, HOST_NOT_FOUND);
    res_9_ndestroy(&state);
}
