// dns_sd.h, answering as macOS does when mDNSResponder is not running.

enum { SERVICE_NOT_RUNNING = -65563 };

int fail_service_discovery() { return SERVICE_NOT_RUNNING; }

// No reference is ever valid.
int darwin_DNSServiceRefSockFD() { return -1; }
