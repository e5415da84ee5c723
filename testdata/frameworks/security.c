// flags: -framework CoreFoundation -framework Security
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>

extern const CFTypeRef kSecRandomDefault;
int SecRandomCopyBytes(CFTypeRef, size_t, void *);
CFTypeRef SecCertificateCreateWithData(CFTypeRef, CFTypeRef), SecCertificateCopyData(CFTypeRef);
CFTypeRef SecPolicyCreateSSL(Boolean server, CFTypeRef host);
int SecTrustCreateWithCertificates(CFTypeRef, CFTypeRef policies, CFTypeRef *trust);
int SecTrustSetAnchorCertificates(CFTypeRef, CFTypeRef), SecTrustEvaluate(CFTypeRef, uint32_t *);
bool SecTrustEvaluateWithError(CFTypeRef, CFTypeRef *error);

int main() {
    char first[32] = {}, second[32] = {};
    CHECK_EQUAL(SecRandomCopyBytes(kSecRandomDefault, sizeof first, first), 0);
    CHECK_EQUAL(SecRandomCopyBytes(kSecRandomDefault, sizeof second, second), 0);
    CHECK(memcmp(first + 16, second + 16, 16) != 0);

    CHECK(!SecCertificateCreateWithData(nullptr, CFDataCreate(nullptr, "text", 4)));
    CFTypeRef data = CFDataCreate(nullptr, "\x30\x81\x02\x05\x00", 5), trust, error;
    CFTypeRef chain = CFArrayCreateMutable(nullptr, 0, &kCFTypeArrayCallBacks);
    CFArrayAppendValue(chain, SecCertificateCreateWithData(nullptr, data));
    CHECK(CFEqual(SecCertificateCopyData(CFArrayGetValueAtIndex(chain, 0)), data));
    CHECK_EQUAL(SecTrustCreateWithCertificates(chain, SecPolicyCreateSSL(1, nullptr), &trust), 0);
    CHECK_EQUAL(SecTrustSetAnchorCertificates(trust, chain), 0);

    enum { errSecNotTrusted = -67843, kSecTrustResultRecoverableTrustFailure = 5 };
    uint32_t result;
    CHECK(!SecTrustEvaluateWithError(trust, &error) && CFErrorGetCode(error) == errSecNotTrusted);
    CHECK(SecTrustEvaluate(trust, &result) == 0 &&
          result == kSecTrustResultRecoverableTrustFailure);
}
