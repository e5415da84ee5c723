// Prints the nanoseconds of processor time that an indirect C call takes, and a cached send.
//   clang (for macOS) -O2 send.m -lobjc        gcc -O2 -w send.m -lobjc
#include "root.h"

#include <stdio.h>
#include <time.h>

enum { CALLS = 20000000, ROUNDS = 7 };

@interface Counter : Root
- (long)after:(long)value;
@end

@implementation Counter
- (long)after:(long)value {
    return value + 1;
}
@end

static long after(id self, SEL selector, long value) { return value + 1; }
static long (*volatile function)(id, SEL, long) = after;

static __attribute__((noinline)) long call_all(Counter *counter) {
    long value = 0;
    while (value < CALLS)
        value = function(counter, @selector(after:), value);
    return value;
}

static __attribute__((noinline)) long send_all(Counter *counter) {
    long value = 0;
    while (value < CALLS)
        value = [counter after:value];
    return value;
}

static double best_nanoseconds(long (*loop)(Counter *)) {
    double best = 1e9;
    int round;
    for (round = 0; round < ROUNDS; round++) {
        clock_t start = clock();
        long calls = loop([Counter make]);
        double each = (clock() - start) * 1e9 / CLOCKS_PER_SEC / calls;
        best = each < best ? each : best;
    }
    return best;
}

int main(void) {
    printf("call %.3f\n", best_nanoseconds(call_all));
    printf("send %.3f\n", best_nanoseconds(send_all));
    return 0;
}
