#pragma once

// Unlike glibc's, it flushes the streams.
_Noreturn void darwin_abort(void);
