// A library for any purpose. It exports NAME(), which returns TEXT, or what CALLS() returns. With
// LOUD it prints TEXT when it is initialized, and ~TEXT when it is terminated.
#include <stdio.h>

#define QUOTED(word) #word
#define STRING(word) QUOTED(word)
#ifndef NAME
#define NAME which
#endif
#ifndef TEXT
#define TEXT NAME
#endif

#ifdef WEAK
__attribute__((weak))
#endif
const char *NAME();

#ifdef CALLS
const char *CALLS();
const char *NAME() { return CALLS(); }
#else
const char *NAME() { return STRING(TEXT); }
#endif

#ifdef LOUD
__attribute__((constructor)) static void start() { puts(STRING(TEXT)); }
__attribute__((destructor)) static void stop() { puts("~" STRING(TEXT)); }
#endif
