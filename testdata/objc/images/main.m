#include "check.h"
#include "shared.h"

#include <dlfcn.h>

static void *plugin;

@interface Middle : Base {
  @public
    char letter;
    long double aligned;
}
@end

@interface Leaf : Middle
@end

@interface Orphan : Absent
@end

@implementation Base (Main)
+ (void)load {
    puts("Main");
}
- (const char *)owner {
    return "main";
}
@end

@implementation Leaf
+ (void)load {
    plugin = dlopen("./plugin", RTLD_NOW);
    puts("Leaf");
}
@end

@implementation Middle
+ (void)load {
    puts("Middle");
}
@end

@implementation Orphan
+ (void)load {
    puts("Orphan");
}
@end

@implementation Absent (Skipped)
+ (void)load {
    puts("Skipped");
}
@end

__attribute__((constructor)) static void constructor() { puts("main()"); }

int main() {
    Middle *leaf = [Leaf new];
    CHECK(&leaf->letter >= (char *)leaf + 48 &&
          (uintptr_t)&leaf->aligned % sizeof(long double) == 0);
    CHECK((char *)(&leaf->aligned + 1) <= (char *)leaf + class_getInstanceSize([Leaf class]));
    CHECK(![Orphan class] && !objc_getClass("Orphan"));

    for (int round = 0; round < 2; round++) {
        CHECK_STRING([leaf owner], "plugin");
        [[objc_getClass("Plugin") new] release];
        CHECK_EQUAL(dlclose(plugin), 0);
        CHECK(!objc_getClass("Plugin"));
        CHECK_STRING([leaf owner], "main");
        SEL plug = sel_registerName("plug");
        CHECK(protocol_getMethodDescription(objc_getProtocol("Pluggable"), plug, YES, YES).name);
        plugin = dlopen("./plugin", RTLD_NOW);
    }
}
