// flags: -lobjc -Wno-incomplete-implementation
// linkers: lld ld64
#include "check.h"

#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <pthread.h>

typedef struct {
    long words[6];
} Big;

typedef struct {
    double x, y;
} Point;

@interface Base : NSObject
@end

@implementation Base
- (int)number {
    return 1;
}
+ (int)number {
    return 10;
}
- (Big)big:(long)seed {
    return (Big){{seed, [5] = seed + 5}};
}
- (Point)point {
    return (Point){1.5, 2.5};
}
- (long double)wide {
    return 1.25L;
}
- (double)a:(int)a b:(long)b c:(long)c d:(long)d e:(long)e f:(long)f g:(char)g h:(double)h {
    return a + b + c + d + e + f + g + h;
}
- (double)sum:(int)count, ... {
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--)
        sum += va_arg(list, double);
    va_end(list);
    return sum;
}
@end

@interface Derived : Base
@end

@implementation Derived
// Runs inside the first send, whose arguments must survive it.
+ (void)initialize {
    char text[64];
    snprintf(text, sizeof text, "%f %f", 1e9, -2.0);
}
- (int)number {
    return [super number] + 1;
}
+ (int)number {
    return [super number] + 10;
}
- (Big)big:(long)seed {
    return [super big:seed * 2];
}
@end

static void check_sends() {
    Derived *object = class_createInstance(objc_getClass("Derived"), 0);
    for (int round = 0; round < 2; round++) {
        CHECK([object a:1 b:2 c:3 d:4 e:5 f:6 g:-7 h:0.5] == 14.5);
        CHECK(([object sum:3, 1.0, 2.0, 4.5]) == 7.5);
        CHECK_EQUAL([object number], 2);
        CHECK_EQUAL([Derived number], 20);
        CHECK_EQUAL([object big:4].words[5], 13);
        CHECK([object point].y == 2.5 && [object wide] == 1.25L);
    }
    Method method = class_getInstanceMethod([Base class], @selector(number));
    CHECK_EQUAL(((int (*)(id, Method))method_invoke)(object, method), 1);
    struct objc_super base = {object, [Base class]};
    CHECK_EQUAL(((int (*)(void *, SEL))objc_msgSendSuper)(&base, @selector(number)), 1);

    Derived *volatile nothing = nil;
    CHECK([nothing number] == 0 && [nothing point].y == 0 && [nothing wide] == 0);
    CHECK([nothing a:1 b:2 c:3 d:4 e:5 f:6 g:7 h:8] == 0 && [nothing big:1].words[5] == 0);
}

static int forty_two() { return 42; }
static int resolver_calls;

@interface Lazy : NSObject
- (int)resolved;
+ (int)resolved;
- (int)number;
- (Big)big:(long)seed;
@end

@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)name {
    resolver_calls++;
    return name == @selector(resolved) && class_addMethod(self, name, (IMP)forty_two, "i@:");
}
+ (BOOL)resolveClassMethod:(SEL)name {
    return name == @selector(resolved) &&
           class_addMethod(object_getClass(self), name, (IMP)forty_two, "i@:");
}
- (id)forwardingTargetForSelector:(SEL)name {
    return [Derived new];
}
@end

static int handler(id self, SEL name) { return name == @selector(point) ? 7 : -1; }
static Big big_handler(id self, SEL name, long seed) { return (Big){{-seed}}; }

static void check_resolving_and_forwarding() {
    Lazy *lazy = [Lazy new];
    CHECK_EQUAL([lazy resolved] + [lazy resolved] + [Lazy resolved], 126);
    CHECK_EQUAL(resolver_calls, 1);
    CHECK_EQUAL([lazy number] + [lazy number], 4);
    CHECK_EQUAL(resolver_calls, 2);
    CHECK_EQUAL([lazy big:1].words[0], 2);
    CHECK(class_getMethodImplementation([Lazy class], @selector(number)) == _objc_msgForward);

    objc_setForwardHandler(handler, big_handler);
    CHECK_EQUAL(((int (*)(id, SEL))objc_msgSend)(lazy, @selector(point)), 7);
#ifdef __x86_64__
    CHECK_EQUAL([lazy big:3].words[0], -3);
#endif
    class_addMethod([NSObject class], @selector(number), (IMP)forty_two, "i@:");
    CHECK_EQUAL([lazy number], 42);
}

static void check_block_methods() {
    Class cls = objc_allocateClassPair([NSObject class], "Blocky", 0);
    objc_registerClassPair(cls);
    Base *object = [cls new];
    IMP last = nullptr;
    for (int i = 0; i < 5000; i++) {
        last = imp_implementationWithBlock(^(id self) {
            return self == object ? i : -1;
        });
        class_replaceMethod(cls, @selector(number), last, "i@:");
        CHECK_EQUAL([object number], i);
    }
    CHECK(imp_getBlock(last) && imp_removeBlock(last));
    CHECK(!imp_getBlock(last) && !imp_removeBlock(last) && !imp_getBlock((IMP)forty_two));
    IMP big = imp_implementationWithBlock(^(id self, long seed) {
        return (Big){{seed, self == object}};
    });
    class_addMethod(cls, @selector(big:), big, "");
    CHECK([object big:9].words[0] == 9 && [object big:9].words[1] == 1);
}

enum { SELECTORS = 300 };
static SEL selectors[SELECTORS];
static _Atomic bool is_done;

static SEL echo(id self, SEL name) { return name; }
static SEL never(id self, SEL name) { return name == selectors[0] ? name : nullptr; }

static void *send_all(void *object) {
    while (!is_done)
        for (int i = 0; i < SELECTORS; i++)
            CHECK(((SEL (*)(id, SEL))objc_msgSend)(object, selectors[i]) == selectors[i]);
    return nullptr;
}

void _objc_flush_caches(Class cls);

// `never` gives the wrong answer if a changing cache ever pairs it with another selector.
static void check_cache_under_threads() {
    Class cls = objc_allocateClassPair([NSObject class], "Busy", 0);
    for (int i = 0; i < SELECTORS; i++) {
        char name[16];
        snprintf(name, sizeof name, "busy%d", i);
        class_addMethod(cls, selectors[i] = sel_registerName(name), (IMP)echo, "");
    }
    objc_registerClassPair(cls);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], nullptr, send_all, [cls new]);
    for (int round = 0; round < 5000; round++) {
        class_replaceMethod(cls, selectors[0], round % 2 ? (IMP)echo : (IMP)never, "");
        _objc_flush_caches(cls);
    }
    is_done = true;
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], nullptr);
}

void _objc_registerTaggedPointerClass(uint16_t tag, Class cls);

static void check_tagged_pointers() {
    _objc_registerTaggedPointerClass(1, [Base class]);
    _objc_registerTaggedPointerClass(8 + 5, [Derived class]);
#ifdef __x86_64__
    id basic = (id)0x1233, extended = (id)0x12305f;
#else
    id basic = (id)0x8000000000001231, extended = (id)(0x8000000000001237 | 5UL << 55);
#endif
    CHECK([basic number] == 1 && [extended number] == 2 && [extended big:1].words[0] == 2);
    CHECK(object_getClass(extended) == [Derived class] && [basic retain] == basic);
}

int main() {
    check_sends();
    check_block_methods();
    check_cache_under_threads();
    check_tagged_pointers();
    check_resolving_and_forwarding();
}
