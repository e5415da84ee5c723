#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <string.h>

void objc_autoreleasePoolPop(void *);
void objc_setUncaughtExceptionHandler(void (*)(id));

@interface NSView : NSObject
@end

@interface Canvas : NSView
@end

@implementation Canvas
@end

@interface NSView (Drawing)
- (void)draw;
@end

@implementation NSView (Drawing)
- (void)draw {
}
@end

@interface Clinger : NSObject
@end

@implementation Clinger
- (void)dealloc {
    static id weak;
    objc_storeWeak(&weak, self);
    [super dealloc];
}
@end

static void report(id exception) {
    fprintf(stderr, "uncaught %s\n", object_getClassName(exception));
}

int main(int argc, char **argv) {
    objc_copyClassList(nullptr);
    objc_setUncaughtExceptionHandler(report);
    if (strcmp(argv[1], "subclass") == 0)
        [Canvas new];
    if (strcmp(argv[1], "class") == 0)
        [NSView new];
    if (strcmp(argv[1], "selector") == 0)
        [(id)[Clinger new] draw];
    if (strcmp(argv[1], "weak") == 0)
        [[Clinger new] release];
    if (strcmp(argv[1], "pool") == 0)
        objc_autoreleasePoolPop(argv);
    if (strcmp(argv[1], "throw") == 0)
        @throw [Clinger new];
}
