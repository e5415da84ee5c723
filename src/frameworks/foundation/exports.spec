library /System/Library/Frameworks/Foundation.framework/Versions/C/Foundation
reexport /usr/lib/libobjc.A.dylib
reexport /System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation

NSLog variadic:1 darwin_NSLogv
NSLogv wrap
NSClassFromString wrap
NSSelectorFromString wrap
NSStringFromClass wrap
NSStringFromSelector wrap
NSGetUncaughtExceptionHandler wrap
NSSetUncaughtExceptionHandler wrap
OBJC_CLASS_$_NSAutoreleasePool data nsautoreleasepool_class
OBJC_CLASS_$_NSProcessInfo data nsprocessinfo_class
OBJC_CLASS_$_NSString data nsstring_class
OBJC_METACLASS_$_NSString data nsstring_metaclass
