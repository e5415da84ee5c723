#include "shared.h"

@implementation Base
+ (void)load {
    puts("Base");
}
- (const char *)owner {
    return "class";
}
@end

@implementation Base (Library)
+ (void)load {
    printf("Library:%s\n", [[self new] owner]);
}
@end

#ifdef WITH_ABSENT
@implementation Absent
@end
#endif

__attribute__((constructor)) static void constructor() { puts("library()"); }
