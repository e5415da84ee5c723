// Random bytes, and a certificate trust that trusts nothing: there is no keychain, no anchor, and
// every evaluation fails.
#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/data.h"
#include "frameworks/core_foundation/error.h"
#include "frameworks/core_foundation/string.h"
#include "system/stdlib/entropy.h"

enum {
    SEC_SUCCESS = 0,
    SEC_BAD_PARAMETER = -50,
    SEC_NO_TRUST_SETTINGS = -25263,
    SEC_ITEM_NOT_FOUND = -25300,
    SEC_NOT_TRUSTED = -67843,
};

enum { TRUST_RESULT_RECOVERABLE_FAILURE = 5 };

// A certificate holds its data, a policy its properties, and a trust its certificates.
struct sec_object {
    struct cf_object object;
    void *contents;
};

const void *darwin_kSecRandomDefault;
const struct cf_string *darwin_kSecClass, *darwin_kSecClassCertificate, *darwin_kSecMatchLimit,
    *darwin_kSecMatchLimitAll, *darwin_kSecReturnRef, *darwin_kSecPolicyOid,
    *darwin_kSecPolicyAppleSSL, *darwin_kSecPolicyAppleX509Basic;

int darwin_SecRandomCopyBytes(const void *generator, size_t count, void *bytes) {
    if (generator != darwin_kSecRandomDefault)
        return SEC_BAD_PARAMETER;
    darwin_arc4random_buf(bytes, count);
    return SEC_SUCCESS;
}

static struct sec_object *create_taking(enum cf_type type, void *contents) {
    struct sec_object *object = cf_create(type, sizeof *object);
    object->contents = contents;
    return object;
}

void *sec_copy_contents(const struct sec_object *object) {
    return darwin_CFRetain(object->contents);
}

static bool is_der_sequence(const struct cf_data *data) {
    enum { SEQUENCE = 0x30, LONG_FORM = 0x80 };
    if (data->length < 2 || data->bytes[0] != SEQUENCE)
        return false;
    long header = 2, length = data->bytes[1];
    if (length & LONG_FORM) {
        header += length - LONG_FORM;
        length = 0;
        for (long i = 2; i < header && i < data->length && length < data->length; i++)
            length = length << 8 | data->bytes[i];
    }
    return header + length == data->length;
}

struct sec_object *darwin_SecCertificateCreateWithData(const void *allocator,
                                                       const struct cf_data *data) {
    if (!data || !is_der_sequence(data))
        return nullptr;
    return create_taking(SEC_CERTIFICATE, darwin_CFDataCreateCopy(allocator, data));
}

static struct sec_object *create_policy(const void *oid) {
    const void *key = darwin_kSecPolicyOid;
    return create_taking(SEC_POLICY,
                         darwin_CFDictionaryCreate(nullptr, &key, &oid, 1, &cf_object_callbacks,
                                                   &cf_object_callbacks));
}

struct sec_object *darwin_SecPolicyCreateSSL() { return create_policy(darwin_kSecPolicyAppleSSL); }

struct sec_object *darwin_SecPolicyCreateBasicX509() {
    return create_policy(darwin_kSecPolicyAppleX509Basic);
}

int darwin_SecTrustCreateWithCertificates(const void *certificates,
                                          [[maybe_unused]] const void *policies,
                                          struct sec_object **trust) {
    size_t type = certificates && trust ? darwin_CFGetTypeID(certificates) : 0;
    if (type == SEC_CERTIFICATE)
        *trust = create_taking(
            SEC_TRUST, darwin_CFArrayCreate(nullptr, &certificates, 1, &cf_object_callbacks));
    else if (type == CF_ARRAY && darwin_CFArrayGetCount(certificates))
        *trust = create_taking(SEC_TRUST, darwin_CFArrayCreateCopy(nullptr, certificates));
    else
        return SEC_BAD_PARAMETER;
    return SEC_SUCCESS;
}

// No setting can change the verdict.
int sec_accept_setting(const struct sec_object *trust) {
    return trust ? SEC_SUCCESS : SEC_BAD_PARAMETER;
}

int darwin_SecTrustEvaluate(const struct sec_object *trust, uint32_t *result) {
    if (result)
        *result = TRUST_RESULT_RECOVERABLE_FAILURE;
    return trust && result ? SEC_SUCCESS : SEC_BAD_PARAMETER;
}

int darwin_SecTrustEvaluateWithError(const struct sec_object *trust, struct cf_error **error) {
    if (error)
        *error = cf_error_with_text(darwin_kCFErrorDomainOSStatus,
                                    trust ? SEC_NOT_TRUSTED : SEC_BAD_PARAMETER,
                                    "certificate is not trusted: mydyld cannot evaluate trust");
    return false;
}

long darwin_SecTrustGetCertificateCount(const struct sec_object *trust) {
    return darwin_CFArrayGetCount(trust->contents);
}

const void *darwin_SecTrustGetCertificateAtIndex(const struct sec_object *trust, long index) {
    bool exists = index >= 0 && index < darwin_CFArrayGetCount(trust->contents);
    return exists ? darwin_CFArrayGetValueAtIndex(trust->contents, index) : nullptr;
}

int darwin_SecTrustCopyAnchorCertificates(struct cf_array **anchors) {
    *anchors = darwin_CFArrayCreate(nullptr, nullptr, 0, &cf_object_callbacks);
    return SEC_SUCCESS;
}

int darwin_SecTrustSettingsCopyCertificates() { return SEC_NO_TRUST_SETTINGS; }
int darwin_SecTrustSettingsCopyTrustSettings() { return SEC_ITEM_NOT_FOUND; }

int darwin_SecItemCopyMatching(const void *query, void **result) {
    if (result)
        *result = nullptr;
    return query ? SEC_ITEM_NOT_FOUND : SEC_BAD_PARAMETER;
}

struct cf_string *darwin_SecCopyErrorMessageString(int status) {
    struct cf_string *text = darwin_CFStringCreateMutable(nullptr, 0);
    cf_string_printf(text, "OSStatus %d", status);
    return cf_string_freeze(text);
}

size_t darwin_SecCertificateGetTypeID() { return SEC_CERTIFICATE; }
size_t darwin_SecPolicyGetTypeID() { return SEC_POLICY; }
size_t darwin_SecTrustGetTypeID() { return SEC_TRUST; }

static void finalize(void *object) { darwin_CFRelease(((struct sec_object *)object)->contents); }

static bool equal(const void *one, const void *other) {
    return darwin_CFEqual(((struct sec_object *)one)->contents,
                          ((struct sec_object *)other)->contents);
}

void sec_objects_start() {
    cf_operations[SEC_CERTIFICATE] = (struct cf_operations){"SecCertificate", finalize, equal};
    cf_operations[SEC_POLICY] = (struct cf_operations){"SecPolicy", finalize};
    cf_operations[SEC_TRUST] = (struct cf_operations){"SecTrust", finalize};
    darwin_kSecClass = cf_permanent_string("class");
    darwin_kSecClassCertificate = cf_permanent_string("cert");
    darwin_kSecMatchLimit = cf_permanent_string("m_Limit");
    darwin_kSecMatchLimitAll = cf_permanent_string("m_LimitAll");
    darwin_kSecReturnRef = cf_permanent_string("r_Ref");
    darwin_kSecPolicyOid = cf_permanent_string("SecPolicyOid");
    darwin_kSecPolicyAppleSSL = cf_permanent_string("1.2.840.113635.100.1.3");
    darwin_kSecPolicyAppleX509Basic = cf_permanent_string("1.2.840.113635.100.1.2");
}
