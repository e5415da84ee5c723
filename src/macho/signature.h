// A code signature: a big-endian index of blobs, among them code directories and entitlements.
#pragma once

#include "macho/reader.h"

enum { CS_ADHOC = 0x2, CS_RESTRICT = 0x800, CS_RUNTIME = 0x10000 };
enum { SIGNATURE_CODE_DIRECTORY = 0, SIGNATURE_ENTITLEMENTS = 5 };

// The blob in a slot, with its magic and length; empty if it is absent or damaged.
struct bytes signature_blob(struct bytes signature, uint32_t slot);

// The code directory's CS_* flags.
uint32_t signature_flags(struct bytes signature);

bool signature_grants(struct bytes signature, const char *entitlement);
