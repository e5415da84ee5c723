#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>

// The library is built with more ivars than its clients know of.
@interface Base : NSObject {
  @public
#ifdef GROWN
    long padding[5];
#endif
}
- (const char *)owner;
@end

__attribute__((weak_import))
@interface Absent : NSObject
@end
