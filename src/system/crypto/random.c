// CommonRandom.h.
#include "system/crypto/common_crypto.h"
#include "system/stdlib/entropy.h"

int darwin_CCRandomGenerateBytes(void *bytes, size_t size) {
    if (!bytes && size)
        return CC_PARAMETER_ERROR;
    if (size)
        darwin_arc4random_buf(bytes, size);
    return CC_SUCCESS;
}

// There is one generator, whichever is named.
const void *const darwin_kCCRandomDefault = nullptr;

int darwin_CCRandomCopyBytes([[maybe_unused]] const void *generator, void *bytes, size_t size) {
    return darwin_CCRandomGenerateBytes(bytes, size);
}
