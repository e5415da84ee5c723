// CommonCrypto's status codes. The SDK that we test with has only CommonDigest.h; the values here
// and in the other files are those of CommonCryptoError.h, CommonCryptor.h, CommonHMAC.h and
// CommonKeyDerivation.h.
#pragma once

enum {
    CC_SUCCESS = 0,
    CC_PARAMETER_ERROR = -4300,
    CC_BUFFER_TOO_SMALL = -4301,
    CC_MEMORY_FAILURE = -4302,
    CC_ALIGNMENT_ERROR = -4303,
    CC_DECODE_ERROR = -4304,
    CC_UNIMPLEMENTED = -4305,
    CC_KEY_SIZE_ERROR = -4310,
};
