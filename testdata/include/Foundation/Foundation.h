// What the tests and the demo use of Foundation, for which the SDK has no headers.
#pragma once

#include <objc/NSObject.h>

@interface NSString : NSObject
+ (instancetype)stringWithUTF8String:(const char *)text;
+ (instancetype)stringWithFormat:(NSString *)format, ...;
- (instancetype)initWithFormat:(NSString *)format, ...;
- (NSUInteger)length;
- (const char *)UTF8String;
- (BOOL)isEqualToString:(NSString *)other;
- (NSString *)stringByAppendingString:(NSString *)other;
@end

__attribute__((objc_exception))
@interface NSException : NSObject
+ (void)raise:(NSString *)name format:(NSString *)format, ...;
- (NSString *)name;
- (NSString *)reason;
@end

@interface NSAutoreleasePool : NSObject
- (void)drain;
@end

typedef struct {
    NSInteger majorVersion, minorVersion, patchVersion;
} NSOperatingSystemVersion;

@interface NSProcessInfo : NSObject
+ (NSProcessInfo *)processInfo;
- (NSOperatingSystemVersion)operatingSystemVersion;
@end

extern NSString *const NSInvalidArgumentException, *const NSRangeException;

void NSLog(NSString *format, ...);
NSString *NSStringFromClass(Class cls);
Class NSClassFromString(NSString *name);
