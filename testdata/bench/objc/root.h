// A root class that Apple's runtime and the GNU runtime both accept.
#include <objc/runtime.h>

__attribute__((objc_root_class))
@interface Root {
    Class isa;
}
+ (id)make;
@end

@implementation Root
+ (void)initialize {
}
+ (id)make {
    return class_createInstance(self, 0);
}
@end
