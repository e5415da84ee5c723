// Where Darwin's x86_64 differs from Linux's in what it passes and how. Include arch/arch.h.
#pragma once

#define ARCH_NAME "x86_64"
enum { DARWIN_PAGE_SIZE = 4096 };

typedef long double darwin_long_double;

// A va_list is an array, so it arrives as a pointer to the same structure as Linux's.
typedef const struct darwin_arguments *darwin_va_list;

static inline struct darwin_arguments darwin_arguments_of(darwin_va_list list) { return *list; }
static inline darwin_va_list darwin_va_list_of(const struct darwin_arguments *rest) { return rest; }
