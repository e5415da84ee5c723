// flags: -lobjc -lc++ -nostdinc++
// linkers: lld ld64
#include "check.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <pthread.h>

extern "C" {
int objc_sync_exit(id);
uintptr_t objc_addExceptionHandler(void (*)(id, void *), void *context);
void objc_removeExceptionHandler(uintptr_t token);
}

static char trail[32];
static void mark(const char *step) { strcat(trail, step); }

struct Member {
    Member() { mark("c"); }
    ~Member() { mark("d"); }
};

struct Other {
    virtual ~Other() {}
};

@interface Problem : NSObject {
    Member member;
}
@end

@implementation Problem
@end

@interface Disaster : Problem
@end

@implementation Disaster
@end

@interface Touchy : NSObject
@end

@implementation Touchy
+ (void)initialize {
    mark("i");
    throw 3;
}
@end

static void check_trail(const char *expected) {
    CHECK_STRING(trail, expected);
    *trail = '\0';
}

static void check_matching(void) {
    id thrown = [Disaster new];
    @try {
        @try {
            Member local;
            @throw thrown;
        } @catch (Touchy *wrong) {
            mark("!");
        } @catch (Problem *caught) {
            mark(caught == thrown ? "p" : "!");
            @throw;
        } @finally {
            mark("f");
        }
    } @catch (id any) {
        mark("a");
    }
    [thrown release];
    check_trail("ccdpfad");
}

static void check_mixing(void) {
    try {
        @try {
            @synchronized([Problem class]) {
                throw 7;
            }
        } @catch (id any) {
            mark("!");
        } @finally {
            mark("f");
        }
    } catch (int number) {
        CHECK(number == 7 && objc_sync_exit([Problem class]) == -1);
    }
    try {
        @throw [NSObject new];
    } catch (Other &) {
        mark("!");
    } catch (Other *) {
        mark("!");
    } catch (NSObject *object) {
        mark([object class] == [NSObject class] ? "o" : "!");
    } @
    try {
        throw [NSObject new];
    } @catch (NSObject *object) {
        mark("t");
    }
    check_trail("fot");
}

static void check_throwing_initialize(void) {
    try {
        [Touchy self];
    } catch (int) {
        mark("x");
    }
    [Touchy self];
    check_trail("ix");
}

static void mark_context(id, void *context) { mark((const char *)context); }

static void check_frame_handlers(void) {
    @try {
        objc_removeExceptionHandler(objc_addExceptionHandler(mark_context, (void *)"!"));
        objc_addExceptionHandler(mark_context, (void *)"h");
        @throw [NSObject new];
    } @catch (id any) {
        mark("a");
    }
    check_trail("ha");
}

static void *throw_and_catch(void *) {
    @try {
        @throw [NSObject new];
    } @catch (id caught) {
        return caught;
    }
}

// dyld holds its lock while this runs.
__attribute__((constructor)) static void check_throwing_during_launch(void) {
    pthread_t thread;
    void *caught;
    pthread_create(&thread, NULL, throw_and_catch, NULL);
    CHECK(pthread_join(thread, &caught) == 0 && caught);
}

int main() {
    check_frame_handlers();
    check_matching();
    check_mixing();
    check_throwing_initialize();
}
