#include <stdio.h>

static const char text[] = "from-library";
const char *volatile rebased = text;
int (*volatile bound)(const char *) = puts;

__attribute__((constructor)) static void start() { puts("constructor"); }
void speak() { bound(rebased); }
