#include "system/stdlib/abort.h"

#include "system/core/errors.h"
#include "system/signals/signals.h"
#include "system/stdio/stdio.h"

void darwin_abort() {
    stdio_flush_without_locks();
    signals_abort();
}

// On macOS the reason goes to the crash report.
[[noreturn]] void darwin_abort_with_reason(uint32_t name_space, uint64_t code, const char *reason) {
    stop_program("abort_with_reason: %s (namespace %u, code %lu)", reason ? reason : "", name_space,
                 code);
}

[[noreturn]] void darwin_abort_with_payload(uint32_t name_space, uint64_t code,
                                            [[maybe_unused]] void *payload,
                                            [[maybe_unused]] uint32_t payload_size,
                                            const char *reason) {
    darwin_abort_with_reason(name_space, code, reason);
}
