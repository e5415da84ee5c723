// flags: -lobjc -Wno-objc-root-class -Wno-objc-missing-super-calls
#include "check.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>

id objc_retain(id), objc_loadWeakRetained(id *), objc_storeWeakOrNil(id *, id);
void objc_release(id), objc_moveWeak(id *to, id *from);
int objc_sync_enter(id), objc_sync_exit(id);

static int deaths, retains, allocations;
static id late;

@interface Mortal : NSObject
@end

@implementation Mortal
- (void)dealloc {
    deaths++;
    CHECK(!objc_storeWeakOrNil(&late, self));
    [[self retain] release];
    objc_destructInstance(self);
}
@end

@interface Custom : Mortal
@end

@implementation Custom
+ (id)allocWithZone:(struct _NSZone *)zone {
    allocations++;
    return [super allocWithZone:zone];
}
- (id)retain {
    retains++;
    return [super retain];
}
@end

// A root class that counts for itself.
@interface Root {
  @public
    Class isa;
    int count;
}
@end

@implementation Root
+ (void)initialize {
}
- (id)retain {
    count++;
    return self;
}
- (void)release {
    count--;
}
@end

static void check_count(id object) {
    enum { MANY = 100000, WATCHERS = 50 };
    id watchers[WATCHERS] = {}, moved;
    for (int i = 0; i < WATCHERS; i++)
        objc_storeWeak(&watchers[i], object);
    objc_moveWeak(&moved, &watchers[7]);
    for (int i = 0; i < MANY; i++)
        objc_retain(object);
    CHECK_EQUAL([object retainCount], MANY + 1);
    for (int i = 0; i < MANY; i++)
        objc_release(object);
    CHECK(objc_loadWeakRetained(&moved) == object && [object retainCount] == 2);
    [object release];
    deaths = 0;
    [object release];
    CHECK(deaths == 1 && !moved);
    for (int i = 0; i < WATCHERS; i++)
        CHECK(!watchers[i]);
}

static id counting_retain(id self) {
    retains++;
    return self;
}

static void check_overrides() {
    retains = 0;
    objc_retain([Custom new]);
    CHECK(retains == 1 && allocations == 2);
    id mortal = objc_retain([Mortal new]);
    Method stock = class_getInstanceMethod([NSObject class], @selector(retain));
    IMP original = method_setImplementation(stock, (IMP)counting_retain);
    objc_retain(mortal);
    CHECK_EQUAL(retains, 2);
    method_setImplementation(stock, original);

    Root *root = class_createInstance(objc_getClass("Root"), 0);
    objc_release(objc_retain(objc_retain(root)));
    CHECK_EQUAL(root->count, 1);
}

static void check_pools() {
    deaths = 0;
    @autoreleasepool {
        for (int i = 0; i < 1000; i++)
            [[Mortal new] autorelease];
        @autoreleasepool {
            [[Mortal new] autorelease];
        }
        CHECK_EQUAL(deaths, 1);
    }
    CHECK_EQUAL(deaths, 1001);
}

int main() {
    static long buffer[2];
    check_count([Mortal new]);
    check_count([Custom new]);
    check_count(objc_constructInstance([Mortal class], buffer));
    check_pools();
    check_overrides();
    CHECK(objc_sync_enter([Mortal class]) == 0 && objc_sync_exit([Mortal class]) == 0);
    CHECK_EQUAL(objc_sync_exit([Mortal class]), -1);
}
