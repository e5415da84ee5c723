#include <stdio.h>
#include <stdlib.h>

static void registered() { puts("registered"); }
__attribute__((constructor(200))) static void two() { puts("two"); }
__attribute__((constructor(101))) static void one() { puts("one"); }
__attribute__((destructor)) static void destructor() { puts("destructor"); }

int main() {
    puts("main");
    return atexit(registered);
}
