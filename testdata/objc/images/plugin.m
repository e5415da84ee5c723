#include "shared.h"

@protocol Pluggable
- (void)plug;
@end

@interface Plugin : Base <Pluggable>
@end

@implementation Plugin
+ (void)load {
    puts("Plugin");
}
- (void)plug {
}
@end

@implementation Base (Plugin)
- (const char *)owner {
    return "plugin";
}
@end

__attribute__((constructor)) static void constructor() { puts("plugin()"); }
