#include "macho/signature.h"

#include "unit.h"

enum { ENTITLEMENTS_AT = 44 };

static struct bytes signature_with(const char *entitlements) {
    static uint8_t signature[256];
    uint32_t length = 8 + strlen(entitlements);
    const uint32_t words[] = {0xfade0cc0,
                              ENTITLEMENTS_AT + length,
                              2,
                              SIGNATURE_ENTITLEMENTS,
                              ENTITLEMENTS_AT,
                              SIGNATURE_CODE_DIRECTORY,
                              28,
                              0xfade0c02,
                              16,
                              0x20400,
                              CS_RUNTIME | CS_ADHOC,
                              0xfade7171,
                              length};
    uint8_t *at = signature;
    for (size_t i = 0; i < COUNT(words); i++)
        at = put_big_endian(at, words[i], 4);
    return before_guard(
        (struct bytes){signature, (uint8_t *)stpcpy((char *)at, entitlements) - signature});
}

TEST(reads_flags_and_entitlements) {
    struct bytes signature = signature_with("<key>no</key><false/><key>yes</key>\n\t<true/>");
    assert_int_equal(signature_flags(signature), CS_RUNTIME | CS_ADHOC);
    assert_true(signature_grants(signature, "yes"));
    assert_false(signature_grants(signature, "no"));
    assert_false(signature_grants(signature, "ye"));
    assert_int_equal(signature_blob(signature, 2).size, 0);
}

TEST(a_value_that_is_cut_off_grants_nothing) {
    assert_false(signature_grants(signature_with("<key>yes</key>"), "yes"));
    assert_false(signature_grants(signature_with("<key>yes</key><tru"), "yes"));
    for (size_t size = signature_with("<key>yes</key><true/>").size; size--;) {
        struct bytes cut =
            before_guard((struct bytes){signature_with("<key>yes</key><true/>").start, size});
        assert_false(signature_grants(cut, "yes"));
        assert_int_equal(signature_flags(cut), size >= ENTITLEMENTS_AT ? CS_RUNTIME | CS_ADHOC : 0);
    }
}

TEST(a_blob_lies_within_a_mangled_signature) {
    srandom(1);
    for (int round = 0; round < 100000; round++) {
        struct bytes signature = signature_with("<key>yes</key><true/>");
        for (int changes = 0; changes < 3; changes++)
            ((uint8_t *)signature.start)[random() % signature.size] = random();
        struct bytes blob = signature_blob(signature, SIGNATURE_ENTITLEMENTS);
        assert_true(!blob.size ||
                    range_fits(blob.start - signature.start, blob.size, signature.size));
        signature_flags(signature);
        signature_grants(signature, "yes");
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_flags_and_entitlements),
        cmocka_unit_test(a_value_that_is_cut_off_grants_nothing),
        cmocka_unit_test(a_blob_lies_within_a_mangled_signature),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
