// The string functions that the rest of libSystem uses.
#pragma once

#include <stddef.h>

size_t darwin_strlcpy(char *destination, const char *source, size_t size);
size_t darwin_strlcat(char *destination, const char *source, size_t size);

// These take Darwin's error numbers.
char *darwin_strerror(int error);
int darwin_strerror_r(int error, char *buffer, size_t size);

// Ends the program as a failed _chk function does on Darwin.
[[noreturn]] void darwin___chk_fail_overflow();
