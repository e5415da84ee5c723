#include <stdio.h>

__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
@end

@interface Base : NSObject
@end
@interface Derived : Base
@end

@implementation Derived
+ (void)load {
    puts("+[Derived load]");
}
- (void)walk:(int)steps {
}
@end

@implementation Base
+ (void)load {
    puts("+[Base load]");
}
@end

@implementation NSObject (Extra)
+ (void)load {
    puts("+[NSObject(Extra) load]");
}
@end

__attribute__((constructor)) static void constructor() { puts("_constructor"); }

int main() { return 0; }
