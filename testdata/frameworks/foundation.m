// flags: -framework Foundation -fobjc-weak
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>
#include <Foundation/Foundation.h>

@interface NSString (Doubling)
- (NSString *)doubled;
@end

@implementation NSString (Doubling)
- (NSString *)doubled {
    return [self stringByAppendingString:self];
}
@end

@interface Refusal : NSException
@end

@implementation Refusal
@end

static void check_strings() {
    __weak NSString *watcher;
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    watcher = [NSString stringWithFormat:@"%@-%ld-%.2f", @"\u00e9", 12L, 0.5];
    CHECK_STRING([[watcher doubled] UTF8String], "\u00e9-12-0.50\u00e9-12-0.50");
    CHECK([watcher length] == 9 && CFEqual(watcher, CFSTR("\u00e9-12-0.50")));
    CHECK(NSClassFromString(NSStringFromClass([Refusal class])) == [Refusal class]);
    CHECK(([[[NSString alloc] initWithFormat:@"%d", 7] isEqualToString:@"7"]));
    [pool drain];
    CHECK(!watcher);
}

static void check_collections_hold_objects() {
    id object = [NSObject new];
    CFTypeRef array = CFArrayCreateMutable(nullptr, 0, &kCFTypeArrayCallBacks);
    CFArrayAppendValue(array, object);
    CHECK_EQUAL([object retainCount], 2);
    [(id)array release];
    CHECK_EQUAL(CFGetRetainCount(object), 1);
}

static void check_exceptions() {
    int caught = 0;
    @try {
        [Refusal raise:NSRangeException format:@"%s", "no"];
    } @catch (Refusal *refusal) {
        caught += [[refusal reason] isEqualToString:@"no"];
    } @
    try {
        [(id)[NSObject new] doubled];
    } @catch (NSException *exception) {
        caught += [[exception name] isEqual:NSInvalidArgumentException];
    }
    CHECK_EQUAL(caught, 2);
}

int main() {
    check_strings();
    check_collections_hold_objects();
    check_exceptions();
    CHECK_EQUAL([[NSProcessInfo processInfo] operatingSystemVersion].majorVersion, 15);
}
