#include "check.h"

// The SDK lacks dns_sd.h.
enum { SERVICE_NOT_RUNNING = -65563 };
int DNSServiceCreateConnection(void **reference);
int DNSServiceRefSockFD(void *reference);

int main() {
    void *reference = nullptr;
    CHECK_EQUAL(DNSServiceCreateConnection(&reference), SERVICE_NOT_RUNNING);
    CHECK_EQUAL(DNSServiceRefSockFD(reference), -1);
}
