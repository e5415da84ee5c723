#include <stdio.h>
#include <stdlib.h>

static void registered(void) { puts("registered"); }
__attribute__((constructor(200))) static void two(void) { puts("two"); }
__attribute__((constructor(101))) static void one(void) { puts("one"); }
__attribute__((destructor)) static void destructor(void) { puts("destructor"); }

int main(void) {
    puts("main");
    return atexit(registered);
}
