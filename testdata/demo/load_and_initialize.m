// The order of +load and +initialize, over three generations of classes and a category.
#import <Foundation/Foundation.h>

@interface Animal : NSObject
@end

@interface Dog : Animal
@end

@interface Puppy : Dog
@end

@implementation Puppy
+ (void)load {
    NSLog(@"%s", __func__);
}
+ (void)initialize {
    NSLog(@"%s", __func__);
}
@end

@implementation Dog (Tricks)
+ (void)load {
    NSLog(@"%s", __func__);
}
+ (void)initialize {
    NSLog(@"%s", __func__);
}
@end

@implementation Dog
+ (void)load {
    NSLog(@"%s", __func__);
}
+ (void)initialize {
    NSLog(@"%s", __func__);
}
@end

@implementation Animal
+ (void)load {
    NSLog(@"%s", __func__);
}
+ (void)initialize {
    NSLog(@"%s", __func__);
}
@end

__attribute__((constructor)) static void constructor() { NSLog(@"%s", __func__); }

int main() {
    @autoreleasepool {
        NSLog(@"%s", __func__);
        NSLog(@"%@ says %@", [[[Puppy new] autorelease] class], @"woof");
    }
}
