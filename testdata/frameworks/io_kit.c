// flags: -framework IOKit -framework CoreFoundation
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>

int IOMasterPort(uint32_t bootstrap, uint32_t *port);
CFTypeRef IOServiceMatching(const char *class_name);
int IOServiceGetMatchingServices(uint32_t port, CFTypeRef criteria, uint32_t *iterator);
uint32_t IOIteratorNext(uint32_t iterator);

int main() {
    uint32_t port, iterator;
    CHECK_EQUAL(IOMasterPort(0, &port), 0);
    CFTypeRef criteria = CFRetain(IOServiceMatching("NoSuchClass"));
    CHECK(CFEqual(CFDictionaryGetValue(criteria, CFSTR("IOProviderClass")), CFSTR("NoSuchClass")));
    CHECK_EQUAL(IOServiceGetMatchingServices(port, criteria, &iterator), 0);
    CHECK_EQUAL(CFGetRetainCount(criteria), 1);
    CHECK_EQUAL(IOIteratorNext(iterator), 0);
}
