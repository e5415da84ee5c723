// flags: -lobjc -fobjc-arc -Wno-arc-unsafe-retained-assign
// linkers: lld ld64
#include "check.h"

#include <dispatch/dispatch.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <unistd.h>

static _Atomic int alive;

typedef struct {
    long words[4];
} Quad;

@interface Counted : NSObject
@property(atomic, strong) Counted *next;
@property(atomic, weak) Counted *previous;
@property(atomic, copy) int (^action)();
@property(atomic) Quad quad;
@end

@implementation Counted
- (instancetype)init {
    alive++;
    return [super init];
}
+ (instancetype)counted {
    return [self new];
}
- (void)dealloc {
    alive--;
}
@end

static void check_ownership() {
    __weak Counted *watcher;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Counted *first = [Counted new];
        first.next = [Counted new];
        first.next.previous = first;
        first.quad = (Quad){{1, 2, 3, 4}};
        watcher = first.next;
        CHECK(watcher.previous == first && alive == 2 && first.quad.words[3] == 4);
        objc_setAssociatedObject(first, &alive, [Counted new], OBJC_ASSOCIATION_RETAIN);
        CHECK(objc_getAssociatedObject(first, &alive) && !objc_getAssociatedObject(first, ""));
        CHECK_EQUAL(alive, 3);
    }
    CHECK(!watcher && alive == 0);
}

static void check_results_skip_the_pool() {
    @autoreleasepool {
        for (int i = 0; i < 10; i++) {
            Counted *counted = [Counted counted];
            CHECK(counted && alive == 1);
            [Counted counted];
        }
        CHECK_EQUAL(alive, 0);
    }
}

static void check_blocks() {
    __weak id watcher;
    @autoreleasepool {
        Counted *holder = [Counted new], *captured = [Counted new];
        __block int calls = 0;
        holder.action = ^{
            return captured ? ++calls : -1;
        };
        watcher = holder.action;
        objc_setAssociatedObject(watcher, &alive, [Counted new], OBJC_ASSOCIATION_RETAIN);
        CHECK_STRING(object_getClassName(watcher), "__NSMallocBlock__");
        CHECK(holder.action() == 1 && [watcher isKindOfClass:[NSObject class]]);
    }
    CHECK(!watcher && alive == 0);
}

static void check_dispatch_objects() {
    __weak id watcher;
    @autoreleasepool {
        dispatch_semaphore_t done = dispatch_semaphore_create(0);
        dispatch_async(dispatch_get_global_queue(0, 0), ^{
            dispatch_semaphore_signal(done);
        });
        dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
        __attribute__((objc_precise_lifetime)) dispatch_group_t group = dispatch_group_create();
        watcher = group;
        CHECK(watcher);
    }
    CHECK(!watcher);
}

static Counted *shared;
static long total;

static void *contend(void *unused) {
    for (int i = 0; i < 5000; i++) {
        @autoreleasepool {
            Counted *fresh = [Counted new];
            shared.next = fresh;
            shared.previous = fresh;
            CHECK(shared.next.quad.words[0] == 0 && shared.previous.quad.words[0] == 0);
            @synchronized(shared) {
                @synchronized(shared) {
                    total++;
                }
            }
        }
    }
    // No pool: the thread's end releases it.
    __autoreleasing id left = [Counted new];
    return left ? nullptr : unused;
}

static void check_threads() {
    // The runtime reports a weak reference that it has lost track of.
    FILE *complaints = tmpfile();
    int real_stderr = dup(STDERR_FILENO);
    dup2(fileno(complaints), STDERR_FILENO);
    shared = [Counted new];
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], nullptr, contend, nullptr);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], nullptr);
    shared = nil;
    dup2(real_stderr, STDERR_FILENO);
    CHECK_EQUAL(lseek(fileno(complaints), 0, SEEK_END), 0);
    CHECK(total == 20000 && alive == 0);
}

int main() {
    check_ownership();
    check_results_skip_the_pool();
    check_blocks();
    check_dispatch_objects();
    check_threads();
}
