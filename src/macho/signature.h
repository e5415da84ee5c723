// A code signature: a big-endian index of blobs, among them code directories and entitlements.
#pragma once

#include "macho/error.h"
#include "macho/reader.h"

enum {
    CS_ADHOC = 0x2,
    CS_KILL = 0x200,
    CS_RESTRICT = 0x800,
    CS_REQUIRE_LV = 0x2000, // library validation
    CS_RUNTIME = 0x10000,
};
enum { SIGNATURE_CODE_DIRECTORY = 0, SIGNATURE_ENTITLEMENTS = 5 };

// The blob in a slot, with its magic and length; empty if it is absent or damaged.
struct bytes signature_blob(struct bytes signature, uint32_t slot);

// The code directory's CS_* flags.
uint32_t signature_flags(struct bytes signature);

bool signature_grants(struct bytes signature, const char *entitlement);

// The team that the signer belongs to; empty for an ad-hoc signature.
const char *signature_team(struct bytes signature);

// Whether it is only a set of hashes, which anyone may make again.
bool signature_is_ad_hoc(struct bytes signature);

// In these two, `code` is all of the slice that comes before the signature.
[[nodiscard]] bool signature_verify_pages(struct bytes signature, struct bytes code,
                                          struct macho_error *error);

// Writes to the signature's bytes.
[[nodiscard]] bool signature_rehash_pages(struct bytes signature, struct bytes code,
                                          struct macho_error *error);
