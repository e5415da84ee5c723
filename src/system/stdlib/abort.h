#pragma once

// Unlike glibc's, it flushes the streams.
[[noreturn]] void darwin_abort();
